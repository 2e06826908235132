"""A game that has a socket in this process: the order of its actions, and what its tabs see."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.db import Error
from django.utils.translation import gettext_lazy as _

from games.core import metrics
from games.core.db.queries import in_database
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.hub import hub
from games.core.realtime.sockets import Close, Socket, TurnedAway, encode
from games.core.text.words import Text
from games.play import log
from games.play.loading import latest_marks
from games.play.presence import attend
from games.play.protocol import describe
from games.play.referee import Refusal, Request
from games.play.state import GameState
from games.play.submitting import UNAVAILABLE, KnownGame, submit
from games.play.terms import now_ms


class LiveGame(KnownGame):
    def __init__(self, game_id: str, viewer_id: int) -> None:
        super().__init__(game_id, viewer_id)
        self.tabs: list[Socket] = []
        self.refresh = Coalesced(self._refresh)
        self._turn = asyncio.Lock()
        self._opening: asyncio.TimerHandle | None = None
        self._starts_at: int | None = None
        self._cards_shown = False
        self._attending = ""
        self._leave: Callable[[], None] | None = None
        hub.subscribe(log.game_topic(game_id), self._hear)

    def discard(self) -> None:
        hub.unsubscribe(log.game_topic(self.id), self._hear)
        self._attend("")
        self.refresh.cancel()
        if self._opening is not None:
            self._opening.cancel()
        # They refer back to us; without this, only a full collection would free the game.
        del self.refresh, self._opening

    async def welcome(self, tab: Socket) -> None:
        await hub.listening()
        async with self._turn:
            if not await self.catch_up():
                raise TurnedAway(Close.NOT_FOUND, _("There is no such game."))
            if self.terms is None or self.terms.player_id != self.viewer_id:
                raise TurnedAway(Close.FORBIDDEN, _("This game is another player's."))
            self.tabs.append(tab)
            await self._show([tab])

    async def act(self, tab: Socket, request: Request, action_id: object) -> None:
        arrived = time.perf_counter()
        async with self._turn:
            try:
                decision = await submit(self, request)
            except Error:
                decision = UNAVAILABLE
                # The action may have been committed just as the connection broke.
                self.refresh()
            if isinstance(decision, GameState):
                metrics.ACTION_SECONDS.observe(time.perf_counter() - arrived)
                await self._show(self.tabs, action_id)
            elif isinstance(decision, Refusal):
                await self.refuse(tab, decision, action_id)
            else:
                await self._show([tab], action_id)

    async def refuse(self, tab: Socket, refusal: Refusal, action_id: object) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        await tab.send_json(self._message("refused", action_id, **refusal._asdict()))

    async def catch_up(self) -> bool:
        before = self.terms
        if not await super().catch_up():
            for tab in tuple(self.tabs):
                await tab.close(Close.NOT_FOUND)
            return False
        assert self.terms is not None
        terms, now = self.terms, now_ms()
        if terms.player_id == self.viewer_id:
            self._attend(terms.topic)
        was_waiting, self._starts_at = self._starts_at, terms.starts_at(now)
        if self._starts_at is not None:
            self._open_in((self._starts_at - now) / 1000)
        was_extended = before is not None and before.closes_at != terms.closes_at
        if terms.is_open(now) and (was_extended or was_waiting or not self._cards_shown):
            await self._show(self.tabs)
        return True

    async def moved_on(self) -> None:
        if self.state is not None and self.seq:
            await self._show(self.tabs, self.state.last.client_id or None)

    def _attend(self, topic: str) -> None:
        """Those who follow the game's topic see whether its player is here."""
        if topic != self._attending:
            if self._leave is not None:
                self._leave()
            self._attending = topic
            self._leave = attend(topic, self.viewer_id or 0) if topic else None

    def _hear(self, seq: int | None) -> None:
        if seq is None or seq > self.seq:
            self.refresh()

    async def _refresh(self) -> None:
        async with self._turn:
            await self.catch_up()

    def _open_in(self, seconds: float) -> None:
        if self._opening is not None:
            self._opening.cancel()
        self._opening = asyncio.get_running_loop().call_later(seconds + 0.001, self.refresh)

    def _message(self, kind: str, action_id: object = None, **fields: Text) -> dict[str, Any]:
        assert self.terms is not None
        message = {"type": kind, **fields, **describe(self.terms, self.state, now_ms())}
        if action_id is not None:
            message["id"] = action_id
        return message

    async def _show(self, tabs: list[Socket], action_id: object = None) -> None:
        if tabs:
            message = self._message("state", action_id)
            if len(tabs) == len(self.tabs):
                self._cards_shown = message["view"] is not None
            text = encode(message)
            for tab in tuple(tabs):
                await tab.send_text(text)


_CHECKED_AT_ONCE = 100

# Keyed by viewer too, so that an outsider who asks for a game never shares its owner's.
_games: dict[tuple[str, int], LiveGame] = {}
_holders: Counter[tuple[str, int]] = Counter()


def hold(game_id: str, viewer_id: int, socket: Socket) -> LiveGame:
    key = (game_id, viewer_id)
    game = _games.get(key) or _games.setdefault(key, LiveGame(*key))
    _holders[key] += 1

    def release() -> None:
        if socket in game.tabs:
            game.tabs.remove(socket)
        _holders[key] -= 1
        if not _holders[key]:
            del _holders[key], _games[key]
            game.discard()

    socket.on_close(release)
    return game


async def _refresh_those_behind() -> None:
    games = list(_games.values())
    for start in range(0, len(games), _CHECKED_AT_ONCE):
        some = games[start : start + _CHECKED_AT_ONCE]
        marks = await in_database(latest_marks, [game.id for game in some])
        for game in some:
            known = game.terms and (game.seq, game.terms.opens_at, game.terms.closes_at)
            if game.tabs and known and marks.get(game.id) != known:
                game.refresh()


resync = Coalesced(_refresh_those_behind)
