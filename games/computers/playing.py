"""From a plan to requests. Each has its real `seq`, so that no two processes both make it."""

from collections.abc import Sequence

from games.computers.models import Plan
from games.play.loading import load
from games.play.referee import Refusal, Request
from games.play.state import CLOSE, MOVE, PLAYING, RESIGN, GameState
from games.play.submitting import submit_now
from games.play.terms import Terms, now_ms

_ATTEMPTS = 5


def schedule(steps: str, terms: Terms) -> list[Request]:
    """The whole log to be, each action at its own time. The deadline cuts it short."""
    requests: list[Request] = []
    for seq, step in enumerate(steps.split(), 1):
        clock, _, action = step.partition(":")
        at_ms = terms.time_at(int(clock))
        if terms.is_overdue(at_ms):
            return [*requests, Request(seq, CLOSE, at_ms=terms.closes_at)]
        kind, move = (RESIGN, "") if action == RESIGN else (MOVE, action)
        requests.append(Request(seq, kind, move, at_ms=at_ms))
    return requests


def due_by(now: int, requests: Sequence[Request]) -> list[Request]:
    return [request for request in requests if (request.at_ms or 0) <= now]


def brought_forward(request: Request, terms: Terms, state: GameState, now: int) -> Request:
    """Made by now, so that no date is in the future, but with the clock that it would have had."""
    assert request.at_ms is not None
    clock_ms, _ = terms.clock(state, request.at_ms)
    return request._replace(at_ms=min(request.at_ms, now), clock_ms=clock_ms)


def play_what_is_due(plan: Plan) -> None:
    """Makes the moves in one commit, off the event loop. All of a settled plan is due."""
    assert plan.game_id is not None
    for _ in range(_ATTEMPTS):
        loaded, now = load(plan.game_id), now_ms()
        if loaded is None or not loaded.terms.is_open(now) or loaded.states[0].status != PLAYING:
            return
        left = schedule(plan.steps, loaded.terms)[loaded.states[0].seq :]
        if plan.settled:
            left = [
                brought_forward(request, loaded.terms, loaded.states[0], now) for request in left
            ]
        if not (due := due_by(now, left)):
            return
        decision = submit_now(plan.game_id, *due)
        if isinstance(decision, GameState):
            return
        if isinstance(decision, Refusal) and decision.code == "illegal":
            raise RuntimeError(f"{plan} does not fit its game.")
