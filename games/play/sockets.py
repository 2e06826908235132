"""The game socket. It only translates: the referee decides."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from games.accounts.quotas import MOVES_AT_ONCE, Asker
from games.accounts.sockets import AccountSocket
from games.core.db.queries import in_database
from games.core.errors import TooMany
from games.core.http.throttle import Bucket
from games.core.ids import could_be_id
from games.core.realtime.feeds import Message, Source, follow
from games.core.realtime.hub import hub
from games.core.realtime.sockets import Close, TurnedAway
from games.core.text.words import Text
from games.engine import BadNotation
from games.play.access import games_by_id
from games.play.live import LiveGame, hold
from games.play.modes import mode_named
from games.play.protocol import echoed_id, read_request
from games.play.referee import Refusal, Request
from games.play.state import RESIGN
from games.play.submitting import UNAVAILABLE
from games.play.summaries import summary_at, summary_of
from games.play.writer import writer

_buckets: dict[int, Bucket] = {}
_sockets: Counter[int] = Counter()


class GameSocket(AccountSocket):
    game: LiveGame | None = None
    _follows_result = False

    async def opened(self, **route: str) -> None:
        if not could_be_id(route["game_id"]):
            raise TurnedAway(Close.NOT_FOUND, _("There is no such game."))
        assert self.user_id is not None
        self.on_close(_share_rate(self.user_id))
        game = hold(route["game_id"], self.user_id, self)
        await game.welcome(self)
        self.game = game

    async def received(self, message: dict[str, Any]) -> None:
        assert self.game is not None
        if message.get("type") == "result":
            return await self._tell_result(self.game)
        try:
            request = read_request(message)
        except BadNotation as fault:
            await self.refuse("malformed", str(fault), message)
        else:
            if self.credential is not None and self.credential.token_id is not None:
                request = request._replace(by_program=True)
            if settings.RATE_LIMITS and (refusal := await self._pay_for(request)):
                await self.game.refuse(self, refusal, message.get("id"))
            else:
                await self.game.act(self, request, message.get("id"))

    async def _tell_result(self, game: LiveGame) -> None:
        assert self.user_id is not None
        try:
            message, source = await in_database(
                result_message, game.id, self.user_id, self.language
            )
        except Error:
            message, source = {"type": "result", "game": None}, None
        await self.send_json(message)
        if source and not (self._follows_result or self.is_closed):
            self._follows_result = True
            follow(source, self, self.user_id, greet=False)

    async def _pay_for(self, request: Request) -> Refusal | None:
        """A game cannot skip a `seq`, so charging at every so many covers all its moves."""
        if request.seq % MOVES_AT_ONCE or request.kind == RESIGN:
            return None
        assert self.game is not None
        assert self.game.terms is not None
        asker, in_contest = Asker(self.user_id, self.address), self.game.terms.closes_at is not None

        def pay() -> None:
            with writer.in_turn():
                asker.store(MOVES_AT_ONCE, in_contest=in_contest)

        try:
            await in_database(pay)
        except TooMany as limit:
            return Refusal("rate_limited", limit.reason)
        except Error:
            return UNAVAILABLE
        return None

    async def refuse(self, code: str, reason: Text, about: dict[str, Any] | None = None) -> None:
        if self.game is None:
            await super().refuse(code, reason)
        else:
            await self.game.refuse(self, Refusal(code, reason), echoed_id(about))

    def pong(self) -> dict[str, Any]:
        assert self.game is not None
        return {"type": "pong", "seq": self.game.seq}

    def within_rate(self, message: dict[str, Any] | None) -> bool:
        if self.user_id is None or (message is not None and message.get("type") == "ping"):
            return super().within_rate(message)
        return _may_act(self.user_id)


def result_message(game_id: str, player_id: int, language: str) -> tuple[Message, Source | None]:
    """Tell a player all about their finished game. Until it is over, `game` is null."""
    game = next(iter(games_by_id([game_id])), None)
    # A guest's game may have moved to an account since its socket opened.
    if game is None or game.player_id != player_id or not game.is_finished:
        return {"type": "result", "game": None}, None
    with translation.override(language):
        if (ending := mode_named(game.mode).ending(game)) is None:
            return {"type": "result", "game": summary_of(game).model_dump(mode="json")}, None
        summary = summary_at(game, ending.place).model_dump(mode="json")
    return {"type": "result", "game": summary, **ending.facts}, ending.source


def _rate_topic(user_id: int) -> str:
    return f"spent:{user_id}"


def _share_rate(user_id: int) -> Callable[[], None]:
    """Count what the account spends elsewhere while it plays here. Returns the way to stop."""
    if not _sockets[user_id]:
        hub.subscribe(_rate_topic(user_id), _take)
    _sockets[user_id] += 1

    def stop() -> None:
        _sockets[user_id] -= 1
        if not _sockets[user_id]:
            del _sockets[user_id]
            hub.unsubscribe(_rate_topic(user_id), _take)

    return stop


def _may_act(user_id: int) -> bool:
    """An account has one rate of actions, over all its tabs and all processes."""
    allowed = _take(user_id)
    if allowed:
        hub.tell_others(_rate_topic(user_id), user_id)
    return allowed


def _take(user_id: int) -> bool:
    if user_id not in _buckets:
        _buckets[user_id] = Bucket(settings.ACTIONS_PER_SECOND, settings.ACTION_BURST)
    return _buckets[user_id].take()


def forget_the_rested(_notice: None) -> None:
    for user_id in [user_id for user_id, bucket in _buckets.items() if bucket.is_full]:
        del _buckets[user_id]
