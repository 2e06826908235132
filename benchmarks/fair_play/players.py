"""Who chooses the moves. None of them knows anything of the checks."""

import random
from collections.abc import Callable
from functools import partial, reduce
from itertools import pairwise

from games import solver
from games.engine import Move, MoveKind, Position, view_of
from games.engine.moves import DEAL

Line = list[Move]
Player = Callable[[Position, int], Line]
_LONGEST = 400
_TRIES = 25


def level(number: int) -> Player:
    """A computer's level: the hints' own judgement, with a shorter look and a person's slips."""
    return lambda start, seed: [
        step.move for step in solver.play_as(number, start, seed).steps if step.move
    ]


def rules_of_thumb(position: Position, seed: int) -> Line:
    """Shares no code with the hints: turn a card, send low cards home, build, and then deal."""
    chance, line, visited = random.Random(seed), [], {position}

    def appeal(move: Move) -> float:
        if move == DEAL:
            return 0
        step, source = position.step(move), position.columns[move.source]
        if step.turned or move.kind is MoveKind.SEQUENCE:
            return 5 + len(source.down) / 4
        if move.goes_home:
            return 5 - source.up[-1].rank / 3
        return 3 if step.count == len(source.run) else -3

    while len(line) < _LONGEST:
        fresh = [move for move in position.legal_moves() if position.play(move) not in visited]
        if not fresh:
            break
        move = max(fresh, key=lambda move: appeal(move) + chance.gauss(0, 1))
        if appeal(move) < -1 and not position.stock and chance.random() < 0.2:
            break
        visited.add(position := position.play(move))
        line.append(move)
    return line


def one_hint_in_two(position: Position, seed: int) -> Line:
    """Every other move is a hint, and the rest are level 2's."""
    line: Line = []
    while len(line) < _LONGEST and not position.is_won:
        view = view_of(position)
        if len(line) % 2:
            move = solver.hint(view).move
        else:
            move = solver.choose(view, 2, seed + len(line))[0].move
        if move is None:
            break
        position = position.play(move)
        line.append(move)
    return line


def knows_the_stock(position: Position, seed: int) -> Line:
    """A scout who dealt every row in another browser. Plays as level 3, but readies each row."""
    chance, line = random.Random(seed), Line()
    while moves := [each.move for each in solver.choose(view_of(position), 3, seed) if each.move]:
        if moves[-1] == DEAL:
            tries = [moves[:-1], *(_tinker(position, moves[:-1], chance) for _ in range(_TRIES))]
            moves = [*max(tries, key=partial(_fit_of_next_row, position)), DEAL]
        position = reduce(Position.play, moves, position)
        line += moves
    return line


def _tinker(position: Position, plan: Line, chance: random.Random) -> Line:
    """Some of the plan, and then up to three other moves that reveal nothing."""
    moves = plan[: chance.randint(0, len(plan))]
    position = reduce(Position.play, moves, position)
    for _ in range(chance.randint(0, 3)):
        if quiet := [move for move in position.legal_moves() if not position.step(move).reveals]:
            moves.append(chance.choice(quiet))
            position = position.play(moves[-1])
    return moves


def _fit_of_next_row(position: Position, moves: Line) -> int:
    """Cards in order or home, and columns with a move, once the row is down."""
    after = reduce(Position.play, [*moves, DEAL], position)
    built = sum(b.builds_on(a) for column in after.columns for a, b in pairwise(column.up))
    movable = {move.source for move in after.legal_moves() if move != DEAL}
    return 2 * (built + after.cards_home) + len(movable)


def knows_every_card(start: Position, seed: int) -> Line:
    """A scout who has noted the whole deal in another browser, and has a solver find a win."""
    return list(solver.solve(start, 60, nodes=200_000).moves)


HONEST: dict[str, Player] = {
    "rules of thumb": rules_of_thumb,
    **{f"level {number}": level(number) for number in (1, 2, 3, 4)},
}
HINTS = "the hints"
PLAYERS = {
    **HONEST,
    HINTS: level(5),
    "one hint in two": one_hint_in_two,
    "a scout who knows the stock": knows_the_stock,
    "a scout who knows every card": knows_every_card,
}
