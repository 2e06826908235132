"""The moves that were a real choice, and whose they were: the hints', or another player's."""

from collections.abc import Sequence

from games import solver
from games.engine import view_of
from games.engine.moves import DEAL
from games.fair_play.turns import Turn

_FEWEST_OPTIONS = 3
_PLAN_POSITIONS = 400
_MOST_CHOICES = 200
"""Three times a usual game's, so that a very long one cannot hold up the worker."""


def real_choices(turns: Sequence[Turn]) -> list[Turn]:
    """The first move made from each position with three or more, while a card is still hidden."""
    first_from = {turn.position: turn for turn in reversed(turns) if not turn.all_in_sight}
    return [
        turn
        for turn in turns
        if first_from.get(turn.position) is turn
        and len(turn.position.legal_moves()) >= _FEWEST_OPTIONS
    ][:_MOST_CHOICES]


def hints_followed(choices: Sequence[Turn]) -> int:
    return sum(map(_is_the_hint, choices))


def choices_repeated(choices: Sequence[Turn], other_game: Sequence[Turn]) -> int:
    """How many the other game had made first, from the very same position.

    A natural move does not count, as two good players can both find it for most of a game.
    """
    made_at = {(turn.position, turn.move): turn.at_ms for turn in reversed(other_game)}
    return sum(
        made_at.get((turn.position, turn.move), turn.at_ms) < turn.at_ms and not _is_natural(turn)
        for turn in choices
    )


def _is_natural(turn: Turn) -> bool:
    """The hint, or what a player who looks less far would do."""
    from games.solver.planning import glance

    plain, *_ = *glance(turn.position, _PLAN_POSITIONS), DEAL
    return turn.move == plain or _is_the_hint(turn)


def _is_the_hint(turn: Turn) -> bool:
    return solver.hint(view_of(turn.position), turn.position.rules).move == turn.move
