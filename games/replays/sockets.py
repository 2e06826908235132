from games.contests.sockets import FeedSocket, unless_gone
from games.core.database import in_database
from games.core.feeds import Feeds
from games.replays.live_links import describe_watched, link_topic, watched_game

_watched = Feeds(link_topic, unless_gone(describe_watched), pause=0.15)


class WatchSocket(FeedSocket):
    async def choose(self, **route: str) -> tuple[Feeds, str]:
        game = await in_database(watched_game, route["key"])
        return _watched, game.watch_key
