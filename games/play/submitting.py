"""The one way into a game's log: `submit` decides, commits and notifies.

What a process knows of a game is only a guess. The log's unique (game, seq) catches a wrong one
when an action is accepted, and the log is read again before one is refused.
"""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from games.core.db.batches import Batched
from games.core.db.queries import in_database
from games.core.jobs import uptime
from games.core.realtime.hub import hub
from games.play import log
from games.play.loading import Loaded, Wanted, load, load_all
from games.play.referee import NEXT, NOT_OPEN, Decision, Refusal, Request, decide
from games.play.state import CLOSE, PLAYING, Entry, GameState
from games.play.terms import Terms, now_ms
from games.play.writer import writer

Result = TypeVar("Result")

UNAVAILABLE = Refusal("unavailable", _("The server cannot save just now. Try again in a moment."))
_ATTEMPTS = 50
_CLOSED_AT_ONCE = 100


@Batched
def _load(wanted: Sequence[Wanted]) -> list[Loaded | None]:
    uptime.confirm()
    return load_all(wanted)


class KnownGame:
    """A game as it was last read or written from the event loop. Keep it between actions."""

    def __init__(self, game_id: str, viewer_id: int | None = None) -> None:
        self.id, self.viewer_id = game_id, viewer_id
        self.terms: Terms | None = None
        self.state: GameState | None = None
        self._read_at = 0.0
        if viewer_id is not None:
            _at_tables[game_id] = self

    @property
    def seq(self) -> int:
        return 0 if self.state is None else self.state.seq

    @property
    def may_be_paused(self) -> bool:
        """Whether an outage may have moved its deadline since its terms were read."""
        has_deadline = self.terms is not None and self.terms.closes_at is not None
        return has_deadline and self._read_at < uptime.steady_since()

    async def catch_up(self) -> bool:
        """Read whatever happened elsewhere. False if the game is gone."""
        loaded = await self.load()
        if loaded is None:
            self.state = None
            return False
        self.terms, self._read_at = loaded.terms, time.time()
        for self.state in loaded.states:
            await self.moved_on()
        return True

    async def load(self) -> Loaded | None:
        return await _load(Wanted(self.id, self.viewer_id, self.state))

    async def moved_on(self) -> None:
        """Called for each new state that is not the answer to a request."""

    async def query(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await in_database(function, *arguments)

    async def write(self, states: Sequence[GameState], mark: bool) -> None:
        """With `mark`, the game becomes a program's in the same commit."""
        if len(states) == 1 and states[0].status == PLAYING and not mark:
            await writer.commit(log.row_of(self.id, states[0]))
        else:
            await self.query(self._append, states, mark)

    def _append(self, states: Sequence[GameState], mark: bool) -> None:
        with writer.in_turn(), transaction.atomic():
            if states[-1].status != PLAYING:
                log.lock_contests([self.id])
            log.append({self.id: states}, mark)

    def notify(self, topic: str, seq: int | None = None) -> None:
        hub.publish(topic, seq)


_at_tables: WeakValueDictionary[str, KnownGame] = WeakValueDictionary()
"""The games that have a player here. Closing one need not replay its whole log."""


async def submit(game: KnownGame, *requests: Request) -> Decision:
    """The state after all the requests or else, with none of them applied, why not."""
    logged = None
    if game.may_be_paused:
        await game.catch_up()
    for attempt in range(_ATTEMPTS):
        states = _decide(game, requests, logged)
        if not isinstance(states, list):
            if attempt:
                # A request with a time of its own is not late, and others may follow it.
                if requests[0].at_ms is None:
                    await _close_if_overdue(game)
                return states
        elif await _commit(game, states, any(request.by_program for request in requests)):
            return states[-1]
        await game.catch_up()
        used = 0 <= requests[0].seq <= game.seq
        logged = await game.query(log.entry_at, game.id, requests[0].seq) if used else None
    return UNAVAILABLE


def _decide(
    game: KnownGame, requests: Sequence[Request], logged: Entry | None = None
) -> list[GameState] | Decision:
    if game.terms is None or game.state is None:
        return NOT_OPEN
    states, now = [game.state], now_ms()
    for request in requests:
        decision = decide(game.terms, states[-1], request, now, logged)
        if not isinstance(decision, GameState):
            return decision
        states.append(decision)
    return states[1:]


async def _commit(game: KnownGame, states: Sequence[GameState], by_program: bool = False) -> bool:
    assert game.terms is not None
    mark = by_program and not game.terms.by_program
    try:
        await game.write(states, mark)
    except IntegrityError:
        return False
    if mark:
        game.terms = game.terms._replace(by_program=True)
    _announce(game, states[-1])
    return True


def _announce(game: KnownGame, state: GameState) -> None:
    assert game.terms is not None
    game.state = state
    game.notify(log.game_topic(game.id), game.seq)
    if game.terms.topic:
        game.notify(game.terms.topic)


async def _close_if_overdue(game: KnownGame) -> None:
    """So that a late action is refused with the final state, without waiting for the chore."""
    if game.terms is not None and game.terms.is_overdue(now_ms()):
        closed = _decide(game, [Request(NEXT, CLOSE)])
        if isinstance(closed, list):
            await (game.moved_on() if await _commit(game, closed) else game.catch_up())


class _OnThisThread(KnownGame):
    """Never waits for the event loop, and takes part in its caller's transaction."""

    async def load(self) -> Loaded | None:
        return load(self.id, self.state, self.viewer_id)

    async def query(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return function(*arguments)

    async def write(self, states: Sequence[GameState], mark: bool) -> None:
        self._append(states, mark)

    def notify(self, topic: str, seq: int | None = None) -> None:
        hub.publish_on_commit(topic, seq)


def submit_now(game_id: str, *requests: Request) -> Decision:
    """`submit`, for a view, a chore, a worker or a command."""
    try:
        submit(_OnThisThread(game_id), *requests).send(None)
    except StopIteration as done:
        decision: Decision = done.value
        return decision
    raise AssertionError("Nothing on this path waits.")


def end_game(game_id: str, kind: str) -> bool:
    """Resign or close a game from outside its socket. False if it is over, or may not end yet."""
    return isinstance(submit_now(game_id, Request(NEXT, kind)), GameState)


@transaction.atomic
def close_games(game_ids: Collection[str], *, only_overdue: bool = False) -> None:
    """`end_game` for many games of one contest, in one commit.

    They are taken in order, as the writer takes them, so neither can wait for the other in a
    circle. A move that gets in first costs only its own batch another try.
    """
    ordered = sorted(game_ids)
    for start in range(0, len(ordered), _CLOSED_AT_ONCE):
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                _close(ordered[start : start + _CLOSED_AT_ONCE], only_overdue)
                break
            except IntegrityError:
                if not attempts_left:
                    raise


def _close(game_ids: Sequence[str], only_overdue: bool) -> None:
    log.lock_contests(game_ids)
    known = {pk: game.state for pk in game_ids if (game := _at_tables.get(pk))}
    wanted = [Wanted(pk, known=known.get(pk)) for pk in game_ids]
    found, closed, topics, now = load_all(wanted), {}, set(), now_ms()
    for (game_id, _viewer, state), loaded in zip(wanted, found, strict=True):
        if loaded is None or (only_overdue and not loaded.terms.is_overdue(now)):
            continue
        if state := loaded.states[-1] if loaded.states else state:
            decision = decide(loaded.terms, state, Request(NEXT, CLOSE), now)
            if isinstance(decision, GameState):
                closed[game_id] = [decision]
                topics.add(loaded.terms.topic)
    log.append(closed)
    for game_id, [last] in closed.items():
        hub.publish_on_commit(log.game_topic(game_id), last.seq)
    for topic in filter(None, topics):
        hub.publish_on_commit(topic)
