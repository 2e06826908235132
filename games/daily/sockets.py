"""The top of a table, live. Every watcher gets the same bytes, at most once a second."""

from typing import Any

from games.accounts.sockets import AccountSocket
from games.core.errors import NotFound
from games.core.feeds import Feeds
from games.core.sockets import Close, TurnedAway
from games.daily.days import Period
from games.daily.leaderboards import leaderboard
from games.daily.scoring import period_topic

PAUSE_SECONDS = 1


def _top_page(key: str) -> dict[str, Any]:
    return {"type": "leaderboard", **leaderboard(Period.parse(key)).model_dump(exclude={"me"})}


_feeds = Feeds(period_topic, _top_page, PAUSE_SECONDS)


class LeaderboardSocket(AccountSocket):
    public = True

    async def opened(self, **route: str) -> None:
        try:
            period = Period.parse(route["period"])
        except NotFound as reason:
            raise TurnedAway(Close.NOT_FOUND, str(reason)) from None
        await _feeds.join(period.key, self)
