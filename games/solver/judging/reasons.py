"""Why a line was worse than another, in a sentence that names only cards in sight."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate

from games.engine import MoveKind, Position, Reason
from games.engine.card_words import the
from games.engine.moves import DEAL, Line
from games.engine.reasons import CountedPhrase, Phrase
from games.solver.ordering import first_subplan
from games.solver.profiles import missing_ace
from games.solver.puzzles import Goal
from games.solver.wording import named, named_later, why

IN_SIGHT = 6
"""A person can be expected to see this many moves ahead."""


class MistakeKind(StrEnum):
    EARLY_DEAL = "early_deal"
    MISSED_CHANCE = "missed_chance"
    EARLY_HOME = "early_home"
    LAST_ACE = "last_ace"
    FILLED_COLUMN = "filled_column"
    COVERED_CARD = "covered_card"
    WEAKER_LINE = "weaker_line"


_DEALT_BEFORE_TURN = CountedPhrase(
    "dealt_before_turn",
    "You dealt while a card could still be turned in %(count)s move.",
    "You dealt while a card could still be turned in %(count)s moves.",
)
_DEALT_BEFORE_RUN = CountedPhrase(
    "dealt_before_run",
    "You dealt while a whole run could still go home in %(count)s move.",
    "You dealt while a whole run could still go home in %(count)s moves.",
)
_DEALT_BEFORE_SPACE = CountedPhrase(
    "dealt_before_space",
    "You dealt while a column could still be emptied in %(count)s move.",
    "You dealt while a column could still be emptied in %(count)s moves.",
)
# Translators: %(hint)s is a whole hint, such as "Send the 3♠ home to turn a card."
_NOT_YET = Phrase("deal_not_yet", "Too soon to deal: %(hint)s")
_MISSED_TURN = CountedPhrase(
    "missed_turn",
    "You passed up a card that could be turned in %(count)s move.",
    "You passed up a card that could be turned in %(count)s moves.",
)
_MISSED_RUN = CountedPhrase(
    "missed_run",
    "You passed up a whole run that could go home in %(count)s move.",
    "You passed up a whole run that could go home in %(count)s moves.",
)
_MISSED_SPACE = CountedPhrase(
    "missed_space",
    "You passed up a column that could be emptied in %(count)s move.",
    "You passed up a column that could be emptied in %(count)s moves.",
)
_LAST_ACE = Phrase(
    "gave_last_ace", "That run carried off %(card)s, which a foundation needed to start."
)
_HOME_WHILE_NEEDED = Phrase(
    "home_while_needed", "You sent %(card)s home while it was still needed to hold %(other)s."
)
_HOME_INSTEAD = Phrase(
    "home_instead", "You sent %(card)s home, and %(other)s had more need of that place."
)
_HOME_EARLY = Phrase(
    "home_early", "You sent %(card)s home too soon: it was of more use in the columns."
)
_RUN_HOME_EARLY = Phrase(
    "run_home_early", "You sent that run home too soon: its cards were of more use in the columns."
)
_FILLED = Phrase(
    "filled_column", "You filled an empty column with %(card)s, when the space had a better use."
)
_TOOK_PLACE = Phrase(
    "took_place", "You put %(card)s on %(target)s, and %(other)s had more need of that place."
)
_COVERED = Phrase("covered_card", "You covered %(card)s, which could have gone home first.")
_DEAL_WAS_BETTER = Phrase(
    "deal_was_better", "It was time to deal: this left the columns less ready for the next row."
)
_STRONGER = Phrase("stronger_move", "There was a stronger move: %(hint)s")

# Reviews that were stored by an older solver still hold these.
CountedPhrase(
    "dealt_before_home",
    "You dealt while %(count)s card could still go home.",
    "You dealt while %(count)s cards could still go home.",
)
CountedPhrase(
    "dealt_untidy",
    "You dealt while there was still %(count)s useful move to make.",
    "You dealt while there were still %(count)s useful moves to make.",
)
Phrase("turned_early", "You turned a card, but at a price: another line kept the columns freer.")
Phrase("more_breaks", "This left the columns in more pieces: another line joined longer runs.")
Phrase("weaker_line", "Another line left the cards that you needed easier to reach.")

_GOALS = (
    (Goal.TURN, _DEALT_BEFORE_TURN, _MISSED_TURN),
    (Goal.RUN, _DEALT_BEFORE_RUN, _MISSED_RUN),
    (Goal.EMPTY, _DEALT_BEFORE_SPACE, _MISSED_SPACE),
)


def explain(position: Position, played: Line, better: Line) -> tuple[MistakeKind, Reason]:
    """Both lines start at `position`, with different moves, and use no card that it hides."""
    if played[0] == DEAL:
        return MistakeKind.EARLY_DEAL, _why_not_deal(position, better)
    return next(_faults(position, played, better))


def _why_not_deal(position: Position, better: Line) -> Reason:
    path = _path(position, better[:IN_SIGHT])
    for goal, phrase, _ in _GOALS:
        if count := _moves_to_gain(path, goal):
            return phrase(count=count)
    return _NOT_YET(hint=_first_step(position, better))


def _first_step(position: Position, line: Line) -> Reason:
    """Say how the line starts, and why, as a hint would."""
    subplan = first_subplan(position, [move for move in line if move != DEAL])
    return why(position, subplan if subplan[0] == line[0] else line[:1])


def _faults(position: Position, played: Line, better: Line) -> Iterator[tuple[MistakeKind, Reason]]:
    """What can be said against the played line, the most telling first."""
    move, (mine, theirs) = played[0], (_path(position, line) for line in (played, better))
    card, under = named_later(position, played[:1]), position.columns[move.target].up
    if missing_ace(mine[-1]):
        gone = next(each for each in mine if missing_ace(each)).sequences[-1][-1]
        yield MistakeKind.LAST_ACE, _LAST_ACE(card=the(gone))
    if move.kind is MoveKind.FOUNDATION:
        if other := _first_put_on(position, better, move.source):
            yield MistakeKind.EARLY_HOME, _HOME_WHILE_NEEDED(card=card, other=other)
        if (other := _first_sent_to(position, better, move.target)) and other != card:
            yield MistakeKind.EARLY_HOME, _HOME_INSTEAD(card=card, other=other)
    for goal, _, phrase in _GOALS:
        count = _moves_to_gain(theirs[: IN_SIGHT + 1], goal)
        if count and not _moves_to_gain(mine, goal):
            yield MistakeKind.MISSED_CHANCE, phrase(count=count)
    if move.kind is MoveKind.SEQUENCE and move not in better:
        yield MistakeKind.EARLY_HOME, _RUN_HOME_EARLY()
    if move.kind is MoveKind.FOUNDATION and move not in better:
        yield MistakeKind.EARLY_HOME, _HOME_EARLY(card=card)
    if move.kind is MoveKind.COLUMN and move not in better and under:
        target = named(position, move.target, under[-1])
        if (other := _first_put_on(position, better, move.target)) and other != card:
            yield MistakeKind.COVERED_CARD, _TOOK_PLACE(card=card, target=target, other=other)
        elif other is None and _goes_home_first(better, move.target):
            yield MistakeKind.COVERED_CARD, _COVERED(card=target)
    if move not in better and Goal.EMPTY.reached(mine[1]) < Goal.EMPTY.reached(position):
        yield MistakeKind.FILLED_COLUMN, _FILLED(card=card)
    if better == (DEAL,):
        yield MistakeKind.WEAKER_LINE, _DEAL_WAS_BETTER()
    yield MistakeKind.WEAKER_LINE, _STRONGER(hint=_first_step(position, better))


def _path(position: Position, line: Line) -> list[Position]:
    """The positions along a line, short of any deal."""
    return list(accumulate((m for m in line if m != DEAL), Position.play, initial=position))


def _moves_to_gain(path: list[Position], goal: Goal) -> int:
    """0 if the line never gains."""
    return next((at for at, each in enumerate(path) if goal.is_met(path[0], each)), 0)


def _first_put_on(position: Position, line: Line, column: int) -> Reason | None:
    """The card that the line puts on the top card of a column, if it does before that moves."""
    for at, move in enumerate(line):
        if move == DEAL or move.source == column:
            break
        if move.kind is MoveKind.COLUMN and move.target == column:
            return named_later(position, line[: at + 1])
    return None


def _first_sent_to(position: Position, line: Line, foundation: int) -> Reason | None:
    for at, move in enumerate(line):
        if move.kind is MoveKind.FOUNDATION and move.target == foundation:
            return named_later(position, line[: at + 1])
    return None


def _goes_home_first(line: Line, column: int) -> bool:
    first = next((move for move in line if move != DEAL and move.source == column), None)
    return first is not None and first.goes_home
