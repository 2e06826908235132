"""What the checks make of simulated games."""

import random
from collections.abc import Sequence

from benchmarks.fair_play.games import Played
from benchmarks.fair_play.paces import as_a_person, as_a_script
from benchmarks.fair_play.players import HONEST, Line
from games.fair_play import pace, weighing
from games.fair_play.turns import Timed, Turn, turns_of
from games.fair_play.weighing import Counts, choices_repeated, real_choices


def by_a_person(game: Played, median_ms: int) -> list[Turn]:
    chance = random.Random(f"{game.deal} {median_ms} {len(game.line)}")
    return turns_of(game.start, 0, as_a_person(game.start, game.line, median_ms, chance))


def by_a_script(game: Played, ms: int) -> list[Turn]:
    return turns_of(game.start, 0, as_a_script(game.line, ms))


def is_held(game: Played, turns: Sequence[Turn]) -> bool:
    return pace.machine_paced(turns, game.won) is not None


def is_too_fast(game: Played, turns: Sequence[Turn]) -> bool:
    """Held or queued for its pace."""
    return is_held(game, turns) or pace.faster_than(pace.FAST, turns) is not None


def is_queued(latest_first: Sequence[Counts]) -> bool:
    return bool(weighing.follows_hints(latest_first) or weighing.foresees(latest_first))


def careers(games: Sequence[Played]) -> list[list[Counts]]:
    """Each game with all before it, as one player's whom staff never get round to."""
    counts = [game.counts for game in games]
    return [counts[last::-1] for last in range(len(counts))]


def repeated_from(game: Played, earlier: Line) -> int:
    before = turns_of(game.start, 0, [Timed(move, 0) for move in earlier])
    return choices_repeated(real_choices(by_a_script(game, 1)), before)


def repeated_by_chance(game: Played) -> int:
    """Another honest player, of any strength, had the deal first on the same browser."""
    chance = random.Random(f"{game.deal} {len(game.line)}")
    other = chance.choice(list(HONEST.values()))
    return repeated_from(game, other(game.start, chance.randrange(2**31)))


def repeated_by_a_scout(game: Played) -> int:
    """A second account on the browser went the same way for between half and all of the game."""
    share = random.Random(game.deal).uniform(0.5, 1)
    return repeated_from(game, game.line[: round(share * len(game.line))])
