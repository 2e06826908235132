from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.core.asgi_types import Application
from games.core.sockets import NoSuchSocket
from games.daily.sockets import LeaderboardSocket
from games.play.sockets import GameSocket
from games.races.sockets import LobbySocket, RaceSocket, WatchSocket

_routes: list[tuple[str, Any]] = [
    (r"^ws/v1/games/(?P<game_id>[^/]+)/?$", GameSocket),
    (r"^ws/v1/leaderboards/(?P<period>[^/]+)/?$", LeaderboardSocket),
    (r"^ws/v1/races/?$", LobbySocket),
    (r"^ws/v1/races/(?P<race_id>[^/]+)/?$", RaceSocket),
    (r"^ws/v1/watch/(?P<key>[^/]+)/?$", WatchSocket),
    (r"", NoSuchSocket),
]

sockets: Application = URLRouter(  # type: ignore[assignment]
    [re_path(pattern, consumer.as_asgi()) for pattern, consumer in _routes]
)
