"""A game that has a socket in this process: its cached state, and the order of its actions.

The cache is only a guess. The log's unique (game, seq) catches a wrong one when an action is
accepted, and the log is read again before one is refused.
"""

import asyncio
import time
from typing import Any

from django.db import Error, IntegrityError

from games.core import metrics
from games.core.database import in_database
from games.core.hub import hub
from games.core.repeat import Coalesced
from games.core.sockets import Close, Socket, TurnedAway, encode
from games.play import log
from games.play.loading import load
from games.play.protocol import describe
from games.play.referee import NOT_OPEN, Refusal, Request, Verdict, decide
from games.play.state import CLOSE, PLAYING, Entry, GameState
from games.play.terms import Terms, now_ms
from games.play.writer import writer

_ATTEMPTS = 4
_UNAVAILABLE = Refusal("unavailable", "The server cannot save just now. Try again in a moment.")


class LiveGame:
    def __init__(self, game_id: str, viewer_id: int) -> None:
        self.id, self._viewer_id = game_id, viewer_id
        self.tabs: list[Socket] = []
        self.terms: Terms | None = None
        self.state: GameState | None = None
        self.refresh = Coalesced(self._refresh)
        self._topic = log.game_topic(game_id)
        self._turn = asyncio.Lock()
        self._resumed_at = now_ms()
        self._opening: asyncio.TimerHandle | None = None
        self._cards_shown = False
        hub.subscribe(self._topic, self._hear)

    @property
    def seq(self) -> int:
        return 0 if self.state is None else self.state.seq

    def discard(self) -> None:
        hub.unsubscribe(self._topic, self._hear)
        self.refresh.cancel()
        if self._opening is not None:
            self._opening.cancel()
        # They refer back to us; without this, only a full collection would free the game.
        del self.refresh, self._opening

    def _message(self, kind: str, action_id: object = None, **fields: str) -> dict[str, Any]:
        assert self.terms is not None
        message = {"type": kind, **fields, **describe(self.terms, self.state, now_ms())}
        if action_id is not None:
            message["id"] = action_id
        return message

    async def welcome(self, tab: Socket) -> None:
        async with self._turn:
            if not await self._catch_up():
                raise TurnedAway(Close.NOT_FOUND, "There is no such game.")
            if self.terms is None or self.terms.player_id != self._viewer_id:
                raise TurnedAway(Close.FORBIDDEN, "This game is another player's.")
            self.tabs.append(tab)
            await self._show([tab])

    async def act(self, tab: Socket, request: Request, action_id: object) -> None:
        arrived = time.perf_counter()
        async with self._turn:
            try:
                verdict = await self._settle(request)
            except Error:
                verdict = _UNAVAILABLE
                # The action may have been committed just as the connection broke.
                self.refresh()
            if isinstance(verdict, GameState):
                metrics.ACTION_SECONDS.observe(time.perf_counter() - arrived)
                await self._show(self.tabs, action_id)
            elif isinstance(verdict, Refusal):
                await self.refuse(tab, verdict, action_id)
            else:
                await self._show([tab], action_id)

    async def refuse(self, tab: Socket, refusal: Refusal, action_id: object) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        await tab.send_json(self._message("refused", action_id, **refusal._asdict()))

    async def _settle(self, request: Request) -> Verdict:
        verdict = self._decide(request)
        for _ in range(_ATTEMPTS):
            if isinstance(verdict, GameState) and await self._commit(verdict):
                return verdict
            await self._catch_up()
            await self._close_if_overdue()
            used = request.seq <= self.seq
            logged = await in_database(log.entry_at, self.id, request.seq) if used else None
            verdict = self._decide(request, logged)
            if not isinstance(verdict, GameState):
                return verdict
        return _UNAVAILABLE

    def _decide(self, request: Request, logged: Entry | None = None) -> Verdict:
        if self.terms is None or self.state is None:
            return NOT_OPEN
        return decide(self.terms, self.state, request, now_ms(), logged)

    async def _commit(self, state: GameState) -> bool:
        try:
            if state.status == PLAYING:
                await writer.commit(log.row_of(self.id, state))
            else:
                await in_database(log.append, self.id, [state])
        except IntegrityError:
            return False
        self.state = state
        hub.publish(self._topic, state.seq)
        if self.terms is not None and self.terms.topic:
            hub.publish(self.terms.topic)
        return True

    async def _close_if_overdue(self) -> None:
        """So that a late action is refused with the final state, without waiting for the chore."""
        if self.terms is not None and self.terms.is_overdue(now_ms()):
            closed = self._decide(Request(self.seq + 1, CLOSE))
            if isinstance(closed, GameState):
                await (self._show(self.tabs) if await self._commit(closed) else self._catch_up())

    def _hear(self, seq: int | None) -> None:
        if seq is None or seq > self.seq:
            self.refresh()

    async def _refresh(self) -> None:
        async with self._turn:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        """Show the tabs whatever happened elsewhere. False if the game is gone."""
        loaded = await in_database(load, self.id, self.state, self._viewer_id, self._resumed_at)
        if loaded is None:
            for tab in tuple(self.tabs):
                await tab.close(Close.NOT_FOUND)
            return False
        self.terms, now = loaded.terms, now_ms()
        for self.state in loaded.states:
            if self.seq:
                await self._show(self.tabs, self.state.last.client_id or None)
        if self.terms.opens_at is not None and not self.terms.is_open(now):
            self._open_in((self.terms.opens_at - now) / 1000)
        elif self.terms.is_open(now) and not self._cards_shown:
            await self._show(self.tabs)
        return True

    def _open_in(self, seconds: float) -> None:
        if self._opening is not None:
            self._opening.cancel()
        self._opening = asyncio.get_running_loop().call_later(seconds + 0.001, self.refresh)

    async def _show(self, tabs: list[Socket], action_id: object = None) -> None:
        if tabs:
            message = self._message("state", action_id)
            if len(tabs) == len(self.tabs):
                self._cards_shown = message["view"] is not None
            text = encode(message)
            for tab in tuple(tabs):
                await tab.send_text(text)
