"""The sockets' addresses, and the notices that a web process listens for as long as it runs."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.accounts import mail
from games.accounts import sockets as account_sockets
from games.accounts.signals import RECHECK
from games.computers import driver
from games.contests.sockets import LeaderboardSocket, StandingsSocket
from games.core.realtime.hub import RESYNC, hub
from games.core.realtime.sockets import Application, NoSuchSocket
from games.play import live
from games.play.sockets import GameSocket, forget_the_rested
from games.races.lobby import LobbySocket
from games.replays.views import WatchSocket

_routes: list[tuple[str, Any, dict[str, str]]] = [
    (r"^ws/v1/games/(?P<game_id>[^/]+)/?$", GameSocket, {}),
    (r"^ws/v1/standings/(?P<mode>[^/]+)/(?P<key>[^/]+)/?$", StandingsSocket, {}),
    (r"^ws/v1/leaderboards/(?P<key>[^/]+)/?$", LeaderboardSocket, {"mode": "daily"}),
    (r"^ws/v1/races/(?P<key>[^/]+)/?$", StandingsSocket, {"mode": "race"}),
    (r"^ws/v1/races/?$", LobbySocket, {}),
    (r"^ws/v1/watch/(?P<key>[^/]+)/?$", WatchSocket, {}),
    (r"^ws/v1/settings/?$", account_sockets.SettingsSocket, {}),
    (r"", NoSuchSocket, {}),
]

sockets: Application = URLRouter(  # type: ignore[assignment]
    [re_path(pattern, socket.as_asgi(), fixed) for pattern, socket, fixed in _routes]
)


def subscribe_listeners() -> None:
    hub.subscribe(RECHECK, account_sockets.recheck)
    hub.subscribe(RESYNC, account_sockets.recheck)
    hub.subscribe(RESYNC, live.resync)
    hub.subscribe(RESYNC, forget_the_rested)
    hub.subscribe(mail.OUTCOME, mail.note_outcome)
    hub.subscribe(driver.PLANNED, driver.take_up_games)
