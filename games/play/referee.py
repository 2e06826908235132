"""The one function that decides whether an action is accepted, in every mode."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.core.text.words import Text, filled
from games.engine import IllegalMove
from games.play.models import Status
from games.play.state import CLOSE, PLAYING, RESIGN, UNDO, Entry, GameState
from games.play.terms import Terms

NEXT = -1
"""As the `seq` of the server's own request: whichever comes next."""


class Request(NamedTuple):
    seq: int
    kind: str
    move: str = ""
    client_id: str = ""
    after: str = ""
    at_ms: int | None = None
    """When it was made, if not now. Like `clock_ms`, it never comes from a socket."""
    clock_ms: int | None = None
    """The game's clock at that moment, for a move that was made elsewhere."""
    by_program: bool = False
    """It came with an API token."""


class Refusal(NamedTuple):
    code: str
    message: Text


class AlreadyApplied:
    """The request is a resend."""


Decision = GameState | Refusal | AlreadyApplied

NOT_OPEN = Refusal("forbidden", _("This game has not started yet."))
_MOVED_ON = Refusal("stale", _("The game moved on in another tab or on another device."))
_GAP = Refusal("stale", _("An earlier action did not arrive, so this one was not played."))
_UNDO_LIMITED = Refusal("illegal", _("In ranked play, turning or dealing a card cannot be undone."))
_LOG_IS_FULL = ngettext_lazy(
    "A game can have %(count)s action. You can still resign.",
    "A game can have %(count)s actions. You can still resign.",
    "count",
)
_FINISHED = {
    Status.WON.value: Refusal("finished", _("This game is won.")),
    Status.RESIGNED.value: Refusal("finished", _("This game is over.")),
    Status.CLOSED.value: Refusal("finished", _("Play has ended: the game counts as it stands.")),
}


def decide(
    terms: Terms, state: GameState, request: Request, now: int, logged: Entry | None = None
) -> Decision:
    """The state after `request`, or why not. `logged` is the log's entry at a used `seq`."""
    seq = state.seq + 1 if request.seq == NEXT else request.seq
    now = now if request.at_ms is None else request.at_ms
    if seq <= state.seq:
        if logged is not None and _is_resend(request, logged):
            return AlreadyApplied()
        # The deadline took this `seq`, not another tab.
        return _FINISHED[Status.CLOSED] if logged and logged.kind == CLOSE else _MOVED_ON
    if state.status != PLAYING:
        return _FINISHED[state.status]
    if seq > state.seq + 1:
        return _GAP
    if request.after and request.after != state.last.client_id:
        return _MOVED_ON
    if request.kind != CLOSE and (refusal := _against_terms(terms, state, request.kind, now)):
        return refusal
    elapsed = terms.clock(state, now)[0] if request.clock_ms is None else request.clock_ms
    entry = Entry(seq, request.kind, request.move, request.client_id, now, elapsed)
    try:
        return state.after(entry)
    except IllegalMove as reason:
        return Refusal("illegal", str(reason))


def can_undo(terms: Terms, state: GameState) -> bool:
    step = state.history.last_step
    if step is None or state.status != PLAYING or state.seq >= settings.ACTIONS_PER_GAME:
        return False
    return not (terms.limited_undo and step.reveals)


def _against_terms(terms: Terms, state: GameState, kind: str, now: int) -> Refusal | None:
    if not terms.is_open(now):
        return NOT_OPEN
    if terms.is_overdue(now):
        return _FINISHED[Status.CLOSED]
    if kind != RESIGN and state.seq >= (limit := settings.ACTIONS_PER_GAME):
        return Refusal("illegal", filled(_LOG_IS_FULL, count=limit))
    if kind == UNDO and state.history.last_step and not can_undo(terms, state):
        return _UNDO_LIMITED
    return None


def _is_resend(request: Request, logged: Entry) -> bool:
    """The same move under another id is another tab's, and only one of the two may win."""
    ids_differ = request.client_id and logged.client_id and request.client_id != logged.client_id
    return (request.kind, request.move) == (logged.kind, logged.move) and not ids_differ
