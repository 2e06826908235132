"""Why a hint is given, in one short sentence that names only cards in sight."""

from collections.abc import Sequence
from itertools import accumulate

from games.engine import Card, Move, MoveKind, Position
from games.engine.card_words import the
from games.engine.cards import ACE, KING
from games.engine.reasons import Phrase, Reason
from games.solver.ordering import is_reversible

WON = Phrase("won", "The game is won.")()
NOTHING_LEFT = Phrase(
    "nothing_left",
    "Nothing useful is left: no safe way was found to turn a card or send one home.",
)()

_ONLY_LAST_ROW = Phrase("only_last_row", "Deal the last row: there is no other move.")
_ONLY_NEXT_ROW = Phrase("only_next_row", "Deal the next row: there is no other move.")
_BEST_LAST_ROW = Phrase("best_last_row", "Deal the last row: no other move looks better.")
_BEST_NEXT_ROW = Phrase("best_next_row", "Deal the next row: no other move looks better.")

# Translators: this and the other Send and Move phrases are the %(action)s that starts a hint.
_RUN_HOME = Phrase("run_home", "Send the whole run from %(card)s home")
_CARD_HOME = Phrase("card_home", "Send %(card)s home")
_RUN_ONTO = Phrase("run_onto", "Move the run from %(card)s onto %(target)s")
_CARD_ONTO = Phrase("card_onto", "Move %(card)s onto %(target)s")
_RUN_TO_SPACE = Phrase("run_to_space", "Move the run from %(card)s to empty column %(column)s")
_CARD_TO_SPACE = Phrase("card_to_space", "Move %(card)s to empty column %(column)s")

_TURNS = Phrase("turns", "%(action)s to turn a card.")
_THIRTEEN = Phrase("sends_thirteen", "%(action)s: that is 13 cards at once.")
_STARTS = Phrase("starts_foundation", "%(action)s to start a foundation.")
_COMPLETES = Phrase("completes_run", "%(action)s to complete a run from King to Ace.")
_SUITS_ROW = Phrase("suits_next_row", "%(action)s, which suits the next row better.")
_LENGTHENS = Phrase("lengthens_run", "%(action)s to make a longer run.")
_UNCOVERS = Phrase("uncovers", "%(action)s to uncover %(card)s.")
_EMPTIES = Phrase("empties", "%(action)s, which empties column %(column)s.")

_TOWARDS_TURN = Phrase(
    "towards_turn", "%(action)s, on the way to turning a card in column %(column)s."
)
_TOWARDS_RUN = Phrase("towards_run", "%(action)s, on the way to a whole run from King to Ace.")
_TOWARDS_MOVE = Phrase("towards_move", "%(action)s, so that %(card)s can move.")
_TOWARDS_HOME = Phrase("towards_home", "%(action)s, so that %(card)s can go home.")
# Translators: this tells a card from its twin, as in "the 4♦ in column 7".
_IN_COLUMN = Phrase("card_in_column", "%(card)s in column %(column)s")


def named(position: Position, column: int, card: Card, *, among_runs: bool = False) -> Reason:
    """Name a card, with its column if its twin shows in another, or only in another's top run."""
    others = (each for index, each in enumerate(position.columns) if index != column)
    if any(card in (each.run if among_runs else each.up) for each in others):
        return _IN_COLUMN(card=the(card), column=column + 1)
    return the(card)


def named_later(position: Position, line: Sequence[Move]) -> Reason:
    """Name the card that the line's last move picks up, by where it lies before the line."""
    *earlier, last = zip(accumulate(line, Position.play, initial=position), line, strict=False)
    at, column = last[0], last[1].source
    card = at.columns[column].up[-(count := at.step(last[1]).count)]
    place = len(at.columns[column].up) - count
    for at, move in reversed(earlier):
        arrived = place - len(at.columns[column].up)
        if move.kind is MoveKind.COLUMN and move.target == column and arrived >= 0:
            column = move.source
            place = len(at.columns[column].up) - at.step(move).count + arrived
    return named(position, column, card)


def why_deal(position: Position) -> Reason:
    is_last = position.rows_left == 1
    if len(position.legal_moves()) == 1:
        return _ONLY_LAST_ROW() if is_last else _ONLY_NEXT_ROW()
    return _BEST_LAST_ROW() if is_last else _BEST_NEXT_ROW()


def why(position: Position, subplan: Sequence[Move]) -> Reason:
    """Explain the first move of a subplan by what it does, or by what it leads to."""
    move, goal = subplan[0], subplan[-1]
    before_goal = position.play_all(subplan[:-1])
    action = _action(position, move)
    if len(subplan) == 1 or is_reversible(before_goal, goal):
        return _with_effect(action, position, move)
    return _with_purpose(action, before_goal, goal, named_later(position, subplan))


def _action(position: Position, move: Move) -> Reason:
    count = position.step(move).count
    card = named(position, move.source, position.columns[move.source].up[-count], among_runs=True)
    if move.kind is MoveKind.SEQUENCE:
        return _RUN_HOME(card=card)
    if move.kind is MoveKind.FOUNDATION:
        return _CARD_HOME(card=card)
    if target := position.columns[move.target].up:
        onto = named(position, move.target, target[-1], among_runs=True)
        return (_CARD_ONTO if count == 1 else _RUN_ONTO)(card=card, target=onto)
    return (_CARD_TO_SPACE if count == 1 else _RUN_TO_SPACE)(card=card, column=move.target + 1)


def _with_effect(action: Reason, position: Position, move: Move) -> Reason:
    step, source = position.step(move), position.columns[move.source]
    left = source.up[: -step.count]
    if step.turned:
        return _TURNS(action=action)
    if move.kind is MoveKind.SEQUENCE:
        return _THIRTEEN(action=action)
    if move.kind is MoveKind.FOUNDATION and source.up[-1].rank == ACE:
        return _STARTS(action=action)
    if move.kind is MoveKind.COLUMN:
        run = position.play(move).columns[move.target].run
        if len(run) == KING and len(source.run) < KING:
            return _COMPLETES(action=action)
        if is_reversible(position, move) and not left:
            return _SUITS_ROW(action=action)
        if is_reversible(position, move) and len(run) > len(source.run):
            return _LENGTHENS(action=action)
    if left:
        return _UNCOVERS(action=action, card=named(position, move.source, left[-1]))
    return _EMPTIES(action=action, column=move.source + 1)


def _with_purpose(action: Reason, position: Position, goal: Move, card: Reason) -> Reason:
    if position.step(goal).turned:
        return _TOWARDS_TURN(action=action, column=goal.source + 1)
    if goal.kind is MoveKind.SEQUENCE:
        return _TOWARDS_RUN(action=action)
    purpose = _TOWARDS_MOVE if goal.kind is MoveKind.COLUMN else _TOWARDS_HOME
    return purpose(action=action, card=card)
