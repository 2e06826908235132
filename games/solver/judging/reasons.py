"""Why a line was worse than another, in a sentence that names only cards in sight."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import accumulate, pairwise

from games.engine import Card, MoveKind, Position, Reason
from games.engine.card_words import the
from games.engine.moves import DEAL, Line
from games.engine.reasons import CountedPhrase, Phrase
from games.solver.profiles import missing_ace
from games.solver.puzzles import Goal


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
_DEALT_BEFORE_HOME = CountedPhrase(
    "dealt_before_home",
    "You dealt while %(count)s card could still go home.",
    "You dealt while %(count)s cards could still go home.",
)
_DEALT_UNTIDY = CountedPhrase(
    "dealt_untidy",
    "You dealt while there was still %(count)s useful move to make.",
    "You dealt while there were still %(count)s useful moves to make.",
)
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
_TURNED_EARLY = Phrase(
    "turned_early", "You turned a card, but at a price: another line kept the columns freer."
)
_DEAL_WAS_BETTER = Phrase(
    "deal_was_better", "It was time to deal: this left the columns less ready for the next row."
)
_MORE_BREAKS = Phrase(
    "more_breaks", "This left the columns in more pieces: another line joined longer runs."
)
_WEAKER = Phrase("weaker_line", "Another line left the cards that you needed easier to reach.")


_GOALS = (
    (Goal.TURN, _DEALT_BEFORE_TURN, _MISSED_TURN),
    (Goal.RUN, _DEALT_BEFORE_RUN, _MISSED_RUN),
    (Goal.EMPTY, _DEALT_BEFORE_SPACE, _MISSED_SPACE),
)


def explain(position: Position, played: Line, better: Line) -> tuple[MistakeKind, Reason]:
    """Both lines start at `position`, with different moves, and stop when a card is shown."""
    if played[0] == DEAL:
        return MistakeKind.EARLY_DEAL, _why_not_deal(position, better)
    return next(_faults(position, played, better))


def _why_not_deal(position: Position, better: Line) -> Reason:
    path = _path(position, better)
    for goal, phrase, _ in _GOALS:
        if count := _moves_to_gain(path, goal):
            return phrase(count=count)
    if sent := path[-1].cards_home - position.cards_home:
        return _DEALT_BEFORE_HOME(count=sent)
    return _DEALT_UNTIDY(count=len(path) - 1)


def _faults(position: Position, played: Line, better: Line) -> Iterator[tuple[MistakeKind, Reason]]:
    """What can be said against the played line, the most telling first."""
    move, (mine, theirs) = played[0], (_path(position, line) for line in (played, better))
    card, target = _head(position, played), position.columns[move.target].up
    if missing_ace(mine[-1]):
        gone = next(each for each in mine if missing_ace(each)).sequences[-1][-1]
        yield MistakeKind.LAST_ACE, _LAST_ACE(card=the(gone))
    if move.kind is MoveKind.FOUNDATION:
        if other := _first_put_on(position, better, move.source):
            yield MistakeKind.EARLY_HOME, _HOME_WHILE_NEEDED(card=the(card), other=the(other))
        if (other := _first_sent_to(position, better, move.target)) and other != card:
            yield MistakeKind.EARLY_HOME, _HOME_INSTEAD(card=the(card), other=the(other))
    for goal, _, phrase in _GOALS:
        if (count := _moves_to_gain(theirs, goal)) and not _moves_to_gain(mine, goal):
            yield MistakeKind.MISSED_CHANCE, phrase(count=count)
    if move.kind is MoveKind.SEQUENCE and move not in better:
        yield MistakeKind.EARLY_HOME, _RUN_HOME_EARLY()
    if move.kind is MoveKind.FOUNDATION and move not in better:
        yield MistakeKind.EARLY_HOME, _HOME_EARLY(card=the(card))
    if move.kind is MoveKind.COLUMN and move not in better:
        if not target:
            if Goal.EMPTY.reached(mine[1]) < Goal.EMPTY.reached(position):
                yield MistakeKind.FILLED_COLUMN, _FILLED(card=the(card))
        elif (other := _first_put_on(position, better, move.target)) and other != card:
            reason = _TOOK_PLACE(card=the(card), target=the(target[-1]), other=the(other))
            yield MistakeKind.COVERED_CARD, reason
        elif other is None and _goes_home_first(better, move.target):
            yield MistakeKind.COVERED_CARD, _COVERED(card=the(target[-1]))
    if better == (DEAL,):
        yield MistakeKind.WEAKER_LINE, _DEAL_WAS_BETTER()
    if mine[-1].face_down < theirs[-1].face_down:
        yield MistakeKind.WEAKER_LINE, _TURNED_EARLY()
    none_turned = mine[-1].face_down == theirs[-1].face_down == position.face_down
    if none_turned and _breaks(theirs[-1]) < _breaks(mine[-1]):
        yield MistakeKind.WEAKER_LINE, _MORE_BREAKS()
    yield MistakeKind.WEAKER_LINE, _WEAKER()


def _path(position: Position, line: Line) -> list[Position]:
    """The positions along a line, short of any deal."""
    return list(accumulate((m for m in line if m != DEAL), Position.play, initial=position))


def _moves_to_gain(path: list[Position], goal: Goal) -> int:
    """0 if the line never gains."""
    return next((at for at, each in enumerate(path) if goal.is_met(path[0], each)), 0)


def _head(position: Position, line: Line) -> Card:
    """The card at the head of what the line's first move picks up."""
    return position.columns[line[0].source].up[-position.step(line[0]).count]


def _first_put_on(position: Position, line: Line, column: int) -> Card | None:
    """The card that the line puts on the top card of a column, if it does before that moves."""
    for at, move in enumerate(line):
        if move == DEAL or move.source == column:
            break
        if move.kind is MoveKind.COLUMN and move.target == column:
            return _head(position.play_all(line[:at]), line[at:])
    return None


def _first_sent_to(position: Position, line: Line, foundation: int) -> Card | None:
    for at, move in enumerate(line):
        if move.kind is MoveKind.FOUNDATION and move.target == foundation:
            return _head(position.play_all(line[:at]), line[at:])
    return None


def _goes_home_first(line: Line, column: int) -> bool:
    first = next((move for move in line if move != DEAL and move.source == column), None)
    return first is not None and first.goes_home


def _breaks(position: Position) -> int:
    """Face-up cards that lie on one that they do not build on."""
    pairs = (pair for column in position.columns for pair in pairwise(column.up))
    return sum(not upper.builds_on(lower) for lower, upper in pairs)
