"""The one way into a game's log: `submit` decides, commits and notifies.

What a process knows of a game is only a guess. The log's unique (game, seq) catches a wrong one
when an action is accepted, and the log is read again before one is refused.
"""

import contextlib
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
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

UNAVAILABLE = Refusal("unavailable", _("The server cannot save just now. Try again in a moment."))
_Publish = Callable[[str, int | None], None]
_ATTEMPTS = 50
_BATCH_ATTEMPTS = 5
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
        loaded = await _load(Wanted(self.id, self.viewer_id, self.state))
        if loaded is None:
            self.state = None
            return False
        self.terms, self._read_at = loaded.terms, time.time()
        for self.state in loaded.states:
            await self.moved_on()
        return True

    async def moved_on(self) -> None:
        """Called for each new state that is not the answer to a request."""


_at_tables: WeakValueDictionary[str, KnownGame] = WeakValueDictionary()
"""The games that have a player here. Closing one need not replay its whole log."""


async def submit(game: KnownGame, *requests: Request) -> Decision:
    """The state after all the requests or else, with none of them applied, why not.

    One ordinary move goes straight to the writer. Anything else needs a transaction or a second
    look at the log, and gets those on a database thread.
    """
    if game.may_be_paused:
        await game.catch_up()
    terms, (request, *others) = game.terms, requests
    if terms and game.state and not others and (terms.by_program or not request.by_program):
        state = decide(terms, game.state, request, now_ms())
        if isinstance(state, GameState) and state.status == PLAYING:
            with contextlib.suppress(IntegrityError):
                await writer.commit(log.row_of(game.id, state))
                game.state = state
                _announce(hub.publish, game.id, terms, state)
                return state
    submission = _Submission(game.id, game.viewer_id, game.terms, game.state)
    decision = await in_database(submission.run, requests)
    for game.state in submission.other_states:
        await game.moved_on()
    game.state = submission.state
    submission.announce(hub.publish)
    if submission.terms != game.terms or submission.state is None:
        await game.catch_up()
    return decision


def submit_now(game_id: str, *requests: Request) -> Decision:
    """`submit`, for a view, a chore, a worker or a command."""
    submission = _Submission(game_id)
    decision = submission.run(requests)
    submission.announce(hub.publish_on_commit)
    return decision


@dataclass
class _Submission:
    """Decides and writes on one thread, inside its caller's transaction if there is one."""

    game_id: str
    viewer_id: int | None = None
    terms: Terms | None = None
    state: GameState | None = None
    other_states: list[GameState] = field(default_factory=list)
    """Those that the game passed through, other than the answer to the requests."""
    has_written: bool = False

    def run(self, requests: Sequence[Request]) -> Decision:
        logged = None
        for attempt in range(_ATTEMPTS):
            states = self._decide(requests, logged)
            if isinstance(states, list):
                if self._write(states, any(request.by_program for request in requests)):
                    return states[-1]
            elif attempt:
                # A request with a time of its own is not late, and others may follow it.
                if requests[0].at_ms is None:
                    self._close_if_overdue()
                return states
            self._catch_up()
            used = self.state is not None and 0 <= requests[0].seq <= self.state.seq
            logged = log.entry_at(self.game_id, requests[0].seq) if used else None
        return UNAVAILABLE

    def announce(self, publish: _Publish) -> None:
        if self.has_written and self.terms and self.state:
            _announce(publish, self.game_id, self.terms, self.state)

    def _catch_up(self) -> None:
        if self.viewer_id is not None:
            uptime.confirm()
        loaded = load(self.game_id, self.state, self.viewer_id)
        if loaded is None:
            self.state = None
        else:
            self.terms, self.state = loaded.terms, [self.state, *loaded.states][-1]
            self.other_states += loaded.states

    def _decide(
        self, requests: Sequence[Request], logged: Entry | None = None
    ) -> list[GameState] | Decision:
        if self.terms is None or self.state is None:
            return NOT_OPEN
        states, now = [self.state], now_ms()
        for request in requests:
            decision = decide(self.terms, states[-1], request, now, logged)
            if not isinstance(decision, GameState):
                return decision
            states.append(decision)
        return states[1:]

    def _write(self, states: Sequence[GameState], by_program: bool = False) -> bool:
        """False if another writer took the next `seq`. A program's first move marks the game."""
        assert self.terms is not None
        try:
            with writer.in_turn(), transaction.atomic():
                if states[-1].status != PLAYING:
                    log.lock_contests([self.game_id])
                log.append({self.game_id: states}, by_program and not self.terms.by_program)
        except IntegrityError:
            return False
        self.state, self.has_written = states[-1], True
        self.terms = self.terms._replace(by_program=by_program or self.terms.by_program)
        return True

    def _close_if_overdue(self) -> None:
        """A late action is refused with the final state, without waiting for the chore."""
        if self.terms is not None and self.terms.is_overdue(now_ms()):
            closed = self._decide([Request(NEXT, CLOSE)])
            if isinstance(closed, list) and self._write(closed):
                self.other_states += closed
            elif isinstance(closed, list):
                self._catch_up()


def _announce(publish: _Publish, game_id: str, terms: Terms, state: GameState) -> None:
    publish(log.game_topic(game_id), state.seq)
    if terms.topic:
        publish(terms.topic, None)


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
        batch = ordered[start : start + _CLOSED_AT_ONCE]
        if not any(_close(batch, only_overdue) for _attempt in range(_BATCH_ATTEMPTS)):
            # Players who move fast could win every time, but not against one short catch-up each.
            for game_id in batch:
                loaded = load(game_id)
                if loaded and (not only_overdue or loaded.terms.is_overdue(now_ms())):
                    _close_one(game_id)


def _close_one(game_id: str) -> None:
    """Keep trying, as with no rate limit a program can outrun every try of one submission."""
    for _submission in range(_ATTEMPTS):
        if submit_now(game_id, Request(NEXT, CLOSE)) is not UNAVAILABLE:
            return
    raise IntegrityError(f"Game {game_id} could not be closed.")


def _close(game_ids: Sequence[str], only_overdue: bool) -> bool:
    """Returns False, with none of them closed, if a move got in first."""
    log.lock_contests(game_ids)
    known = {pk: game.state for pk in game_ids if (game := _at_tables.get(pk))}
    wanted = [Wanted(pk, known=known.get(pk)) for pk in game_ids]
    closed, topics, now = {}, set(), now_ms()
    for (game_id, _viewer, state), loaded in zip(wanted, load_all(wanted), strict=True):
        if loaded is None or (only_overdue and not loaded.terms.is_overdue(now)):
            continue
        if state := loaded.states[-1] if loaded.states else state:
            decision = decide(loaded.terms, state, Request(NEXT, CLOSE), now)
            if isinstance(decision, GameState):
                closed[game_id] = [decision]
                topics.add(loaded.terms.topic)
    try:
        log.append(closed)
    except IntegrityError:
        return False
    for game_id, [last] in closed.items():
        hub.publish_on_commit(log.game_topic(game_id), last.seq)
    for topic in filter(None, topics):
        hub.publish_on_commit(topic)
    return True
