"""Whether the review is fair, and how quick it is: `python -m benchmarks.judging`.

Three parts, each on deals from `--first`:
- Games by the hints are judged as they are, and again with moves swapped and detours put in.
- A blunder is a random legal move that the referee finds to cost 20 points or more. It is planted
  in a game by the hints or by level 3, in turn, who then plays on. It is found only if that very
  move is named. Such moves are rare early on, so they are looked for in the last `--rows` rows.
- In games by level 3, the referee measures each mistake that the judge names.

The referee shares no samples with the judge: it shuffles the unseen cards itself and plays every
game to its end, where the judge looks two rows ahead. Times are CPU time, with the search loaded.
"""

import argparse
import itertools
import math
import random
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.deal_runs import percentile, share
from games.engine import PROFILES, STANDARD, Column, Move, Position, view_of
from games.engine.moves import DEAL
from games.solver import Judgement, autoplay, hint, judgements, play_as, warm_up, winning_chance
from games.solver.chances import play_out

BLUNDER = 0.2
CASUAL = 3
"""The level that stands in for a person."""
TRIES_A_GAME = 20
SCREENING_PAIRS = 8
STAKES = (0.3, 0.95)
"""Outside these winning chances a move seldom costs so much."""


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.random = random.Random(options.first)
        self.times: list[tuple[float, float]] = []

    def deals(self) -> Iterator[Position]:
        for number in itertools.count(self.options.first):
            yield Position.deal(number, self.options.rules)

    def judge(self, start: Position, moves: Sequence[Move]) -> Judgement:
        began, moments = time.process_time(), []
        for judgement in judgements(start, moves):
            moments.append((time.process_time() - began, judgement))
        self.times.append((moments[0][0], moments[-1][0]))
        return moments[-1][1]

    def cost(self, position: Position, better: Sequence[Move], played: Sequence[Move], pairs: int):
        """By independent play-outs."""
        result = (lambda at: autoplay(at).won) if self.options.by_hints else play_out
        worlds = (self.shuffled(position) for _ in range(pairs))
        return statistics.fmean(
            result(world.play_all(better)) - result(world.play_all(played)) for world in worlds
        )

    def shuffled(self, position: Position) -> Position:
        cards = [*position.stock, *(card for column in position.columns for card in column.down)]
        self.random.shuffle(cards)
        columns = [Column(tuple(cards.pop() for _ in old.down), old.up) for old in position.columns]
        return replace(position, columns=tuple(columns), stock=tuple(cards))

    def hint_games(self) -> None:
        plain, wandering = [], []
        for start in itertools.islice(self.deals(), self.options.games):
            moves = autoplay(start).moves
            plain.append(self.judge(start, moves))
            wandering.append(self.judge(start, self.reordered(start, moves)))
        for name, games in (("by the hints", plain), ("with moves swapped and detours", wandering)):
            clean = sum(not game.mistakes for game in games)
            print(f"Games {name}, nothing blamed: {share(clean, len(games))}")
        print(f"  Mean luck, which should be near 0: {_mean([game.luck for game in plain])}")

    def reordered(self, position: Position, moves: Sequence[Move]) -> list[Move]:
        """Nearly the hints' game. A swap can be a real mistake, if it delays turning a card."""
        left, line = list(moves), []
        while left:
            if len(left) > 1 and self.random.random() < 0.2 and _commute(position, *left[:2]):
                left[:2] = left[1], left[0]
            there = self.random.choice(position.legal_moves())
            away = position.play(there)
            backs = [back for back in away.legal_moves() if away.play(back) == position]
            line += [there, backs[0]] if backs and self.random.random() < 0.3 else []
            line.append(left.pop(0))
            position = position.play(line[-1])
        return line

    def planted_blunders(self) -> None:
        found: dict[int, list[bool]] = {5: [], CASUAL: []}
        deals, errors = self.deals(), []
        for level in itertools.islice(itertools.cycle(found), self.options.blunders):
            start, moves, cost = next(filter(None, (self.plant(each, level) for each in deals)))
            index = len(moves) - 1
            moves += _game(level, start.play_all(moves))
            mistakes = self.judge(start, moves).mistakes
            named = [each for each in mistakes if each.index == index]
            others = f"not named, but moves {[each.index + 1 for each in mistakes]}"
            found[level].append(bool(named))
            said = f"{named[0].cost:.2f}, {named[0].kind}" if named else others
            print(f"  Level {level}, move {index + 1}, {moves[index]}: costs {cost:.2f}; {said}")
            errors += [each.cost - cost for each in named]
        every = [*found[5], *found[CASUAL]]
        print(f"Planted blunders, that very move named: {share(sum(every), len(every))}")
        for level, results in found.items():
            print(f"  In games by level {level}: {sum(results)} of {len(results)}")
        print(f"  The judge's cost less the referee's: {_mean(errors)}")

    def plant(self, start: Position, level: int) -> tuple[Position, list[Move], float] | None:
        """A game as far as a random move that costs 20 points or more."""
        moves = _game(level, start)
        positions = list(itertools.accumulate(moves, Position.play, initial=start))
        spared = DEAL if self.options.no_deals else None
        late = [at for at in range(len(moves)) if positions[at].rows_left <= self.options.rows]
        for index in self.random.sample(late, min(len(late), TRIES_A_GAME)):
            position = positions[index]
            view = view_of(position)
            if not STAKES[0] < winning_chance(view, position.rules) < STAKES[1]:
                continue
            best = hint(view, position.rules).move
            others = [move for move in position.legal_moves() if move not in (best, spared)]
            if not (best and others):
                continue
            move = self.random.choice(others)
            after = position.play(move)
            if any(after.play(back) == position for back in after.legal_moves()):
                continue
            # The cost that counts is measured afresh, so that a lucky screening does not raise it.
            screenings = (self.cost(position, [best], [move], SCREENING_PAIRS * n) for n in (1, 2))
            if all(cost >= BLUNDER for cost in screenings):
                cost = self.cost(position, [best], [move], self.options.pairs)
                if cost >= BLUNDER:
                    return start, [*moves[:index], move], cost
        return None

    def casual_games(self) -> None:
        games, claimed, measured = [], [], []
        for start in itertools.islice(self.deals(), self.options.casual):
            moves = _game(CASUAL, start)
            games.append(judgement := self.judge(start, moves))
            for mistake in judgement.mistakes:
                position = start.play_all(moves[: mistake.index])
                played = _until_shown(position, moves[mistake.index :])
                claimed.append(mistake.cost)
                measured.append(self.cost(position, mistake.line, played, self.options.pairs // 2))
        print(f"Games by level {CASUAL}: {len(claimed)} mistakes named in {len(games)}")
        print(f"  Mean cost claimed: {_mean(claimed)}; by the referee: {_mean(measured)}")
        print(f"  Mean play: {_mean([game.play for game in games])}")


def _game(level: int, start: Position) -> list[Move]:
    return [step.move for step in play_as(level, start).steps if step.move]


def _until_shown(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    for count, move in enumerate(moves, 1):
        position, step = position.advance(move)
        if step.reveals:
            return moves[:count]
    return moves


def _commute(position: Position, first: Move, second: Move) -> bool:
    if second not in position.legal_moves() or first not in position.play(second).legal_moves():
        return False
    return position.play_all((first, second)) == position.play_all((second, first))


def _mean(values: list[float]) -> str:
    if len(values) < 2:
        return "too few to say"
    error = statistics.stdev(values) / math.sqrt(len(values))
    return f"{100 * statistics.fmean(values):+.1f} points (standard error {100 * error:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=40_001, help="the first deal")
    parser.add_argument("--games", type=int, default=8, help="played by the hints")
    parser.add_argument("--blunders", type=int, default=3, help="to plant, 20 s each")
    parser.add_argument("--rows", type=int, default=3, help="left, at most, at a blunder")
    parser.add_argument("--no-deals", action="store_true", help="as blunders; most are deals")
    parser.add_argument("--casual", type=int, default=2, help=f"games by level {CASUAL}")
    parser.add_argument("--pairs", type=int, default=64, help="of play-outs by the referee")
    parser.add_argument("--by-hints", action="store_true", help="referee with the hints: slower")
    parser.add_argument("--rules", choices=PROFILES, default=STANDARD.name)
    bench = Bench(options := parser.parse_args())
    print(f"Deals from {options.first}, {options.rules},", "compiled" if warm_up() else "no numba")
    if options.games:
        bench.hint_games()
    if options.blunders:
        bench.planted_blunders()
    if options.casual:
        bench.casual_games()
    for name, times in zip(("First results", "All"), zip(*bench.times, strict=True), strict=False):
        median, longest = percentile(list(times), 50), max(times)
        print(f"{name}: median {median:.2f} s of CPU, longest {longest:.2f} s, in {len(times)}")
    print(f"This run took {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
