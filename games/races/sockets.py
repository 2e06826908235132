"""The sockets that only tell: a race, the lobby and a watched game."""

from collections.abc import Callable
from typing import Any

from games.accounts.sockets import AccountSocket
from games.core.database import in_database
from games.core.errors import NotFound
from games.core.feeds import Feeds
from games.core.sockets import Close, TurnedAway
from games.play.log import game_topic
from games.play.presence import attend
from games.play.terms import now_ms
from games.races import upkeep
from games.races.lobby import describe_lobby
from games.races.models import LOBBY_TOPIC, Race, race_topic
from games.races.standings import WATCHERS, describe_race
from games.races.watching import describe_watched, watched_game

Message = dict[str, Any]


def _unless_gone(build: Callable[[str], Message]) -> Callable[[str], Message]:
    def message(key: str) -> Message:
        try:
            return build(key)
        except NotFound as reason:
            return {"type": "gone", "message": str(reason)}

    return message


def _race(race_id: str) -> Message:
    return {"type": "race", **describe_race(race_id).model_dump(mode="json")}


def _lobby(_key: str) -> Message:
    return {"type": "lobby", **describe_lobby().model_dump(mode="json")}


_races = Feeds(race_topic, _unless_gone(_race), pause=0.3)
_lobbies = Feeds(lambda _: LOBBY_TOPIC, _lobby, pause=0.5)
# Keyed "GAME/KEY": the topic is the game's, but a link that was turned off must stay off.
_watched = Feeds(
    lambda key: game_topic(key.split("/")[0]),
    _unless_gone(lambda key: describe_watched(key.split("/")[1])),
    pause=0.15,
)


class FeedSocket(AccountSocket):
    """Greets with the server's time, and repeats it in each pong, for countdowns and clocks."""

    public = True

    async def opened(self, **route: str) -> None:
        try:
            feeds, key = await self.choose(**route)
        except NotFound as reason:
            raise TurnedAway(Close.NOT_FOUND, str(reason)) from None
        await self.send_json({"type": "hello", "now": now_ms()})
        await feeds.join(key, self)

    async def choose(self, **route: str) -> tuple[Feeds, str]:
        raise NotImplementedError

    def pong(self) -> Message:
        return {"type": "pong", "now": now_ms()}


class LobbySocket(FeedSocket):
    async def choose(self, **route: str) -> tuple[Feeds, str]:
        return _lobbies, ""


class RaceSocket(FeedSocket):
    async def choose(self, **route: str) -> tuple[Feeds, str]:
        race = await in_database(Race.objects.find, route["race_id"])
        attend(self, race.topic, WATCHERS)
        if self.user_id is not None:
            # Even with no seat yet, since they may take one.
            attend(self, race.topic, self.user_id)
            attend(self, race.topic, f"{WATCHERS}:{self.user_id}")
            await in_database(upkeep.note_arrival, race.pk, self.user_id)
        return _races, race.pk


class WatchSocket(FeedSocket):
    async def choose(self, **route: str) -> tuple[Feeds, str]:
        game = await in_database(watched_game, route["key"])
        return _watched, f"{game.pk}/{game.watch_key}"
