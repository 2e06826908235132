from games.contests.sockets import FeedSocket, Message
from games.core.feeds import Feeds
from games.races.lobby import describe_lobby
from games.races.models import LOBBY_TOPIC


def _lobby(_key: str) -> Message:
    return {"type": "lobby", **describe_lobby().model_dump(mode="json")}


_lobbies = Feeds(lambda _: LOBBY_TOPIC, _lobby, pause=0.5)


class LobbySocket(FeedSocket):
    async def choose(self, **route: str) -> tuple[Feeds, str]:
        return _lobbies, ""
