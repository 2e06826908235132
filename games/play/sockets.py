"""The game socket. It only translates: the referee decides."""

from typing import Any

from django.conf import settings
from django.db import Error
from django.utils.translation import gettext_lazy as _

from games.accounts.quotas import MOVES_AT_ONCE, Asker
from games.accounts.sockets import AccountSocket
from games.core.db.queries import in_database
from games.core.errors import TooMany
from games.core.ids import could_be_id
from games.core.realtime.feeds import follow
from games.core.realtime.sockets import Close, TurnedAway
from games.core.text.words import Text
from games.engine import BadNotation
from games.play import action_rate
from games.play.live import LiveGame, hold
from games.play.protocol import echoed_id, read_request
from games.play.referee import Refusal, Request
from games.play.results import result_message
from games.play.state import RESIGN
from games.play.submitting import UNAVAILABLE
from games.play.writer import writer


class GameSocket(AccountSocket):
    game: LiveGame | None = None
    _follows_result = False

    async def opened(self, **route: str) -> None:
        if not could_be_id(route["game_id"]):
            raise TurnedAway(Close.NOT_FOUND, _("There is no such game."))
        assert self.user_id is not None
        self.on_close(action_rate.follow(self.user_id))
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
        return action_rate.may_act(self.user_id)
