from games.contests.sockets import FeedSocket
from games.core.db.queries import in_database
from games.core.realtime.feeds import Source
from games.replays.live_links import describe_watched, link_topic, watched_game


class WatchSocket(FeedSocket):
    async def choose(self, **route: str) -> Source:
        key = (await in_database(watched_game, route["key"])).watch_key
        return Source(describe_watched, key, link_topic(key), pause=0.15)
