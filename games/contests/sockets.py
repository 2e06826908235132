"""The read-only sockets that follow a feed, and the one feed of a contest's standings."""

from django.utils.translation import gettext_lazy as _

from games.accounts.sockets import AccountSocket
from games.contests.contest import contest_named
from games.core.errors import NotFound
from games.core.realtime.feeds import Message, Source, follow
from games.core.realtime.sockets import Close, TurnedAway
from games.play.models import CONTEST_KEY_LENGTH
from games.play.terms import now_ms


class FeedSocket(AccountSocket):
    """It greets with the server's time, and repeats it in each pong, for countdowns and clocks."""

    public = True
    tells_time = True

    async def opened(self, **route: str) -> None:
        try:
            source = await self.choose(**route)
        except NotFound as refusal:
            raise TurnedAway(Close.NOT_FOUND, refusal.reason) from None
        if self.tells_time:
            await self.send_json({"type": "hello", "now": now_ms()})
        follow(source, self, self.user_id)

    async def choose(self, **route: str) -> Source:
        raise NotImplementedError

    def pong(self) -> Message:
        return {"type": "pong", "now": now_ms()} if self.tells_time else super().pong()


class StandingsSocket(FeedSocket):
    async def choose(self, **route: str) -> Source:
        contest, key = contest_named(route["mode"]), route["key"]
        if len(key) > CONTEST_KEY_LENGTH or not key.isprintable():
            raise NotFound(_("There are no standings at this address."))
        return await contest.source_for(self, key)


class LeaderboardSocket(StandingsSocket):
    """At its own address, a leaderboard's first message is the table."""

    tells_time = False
