from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.contests.sockets import LeaderboardSocket, StandingsSocket
from games.core.asgi_types import Application
from games.core.sockets import NoSuchSocket
from games.play.sockets import GameSocket
from games.races.lobby import LobbySocket
from games.replays.sockets import WatchSocket

_routes: list[tuple[str, Any, dict[str, str]]] = [
    (r"^ws/v1/games/(?P<game_id>[^/]+)/?$", GameSocket, {}),
    (r"^ws/v1/standings/(?P<mode>[^/]+)/(?P<key>[^/]+)/?$", StandingsSocket, {}),
    (r"^ws/v1/leaderboards/(?P<key>[^/]+)/?$", LeaderboardSocket, {"mode": "daily"}),
    (r"^ws/v1/races/(?P<key>[^/]+)/?$", StandingsSocket, {"mode": "race"}),
    (r"^ws/v1/races/?$", LobbySocket, {}),
    (r"^ws/v1/watch/(?P<key>[^/]+)/?$", WatchSocket, {}),
    (r"", NoSuchSocket, {}),
]

sockets: Application = URLRouter(  # type: ignore[assignment]
    [re_path(pattern, socket.as_asgi(), fixed) for pattern, socket, fixed in _routes]
)
