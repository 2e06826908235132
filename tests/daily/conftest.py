import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test import Client

from games.accounts.models import User
from games.daily.chores import turn_the_day
from games.play.chores import close_overdue_games
from games.play.loading import load
from games.play.state import GameState
from tests.support.accounts import force_sign_in
from tests.support.play import act


@pytest.fixture
def clock(db):
    """Stands still at noon UTC on Wednesday 4 March 2026 until `clock("2026-03-05 02:00")`."""
    with time_machine.travel(datetime(2026, 3, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield lambda moment: traveller.move_to(datetime.fromisoformat(moment).replace(tzinfo=UTC))


@pytest.fixture
def run_chores():
    """What a running server does within a second."""

    def run():
        close_overdue_games()
        turn_the_day()

    return run


class Player(Client):
    """A signed-in browser, which can also act as the game socket would."""

    def __init__(self, name, **fields):
        super().__init__()
        self.user = User.objects.create_user(name, **fields)
        force_sign_in(self, self.user)

    def start(self):
        """Today's attempt, with its cards shown."""
        game_id = self.post("/api/v1/daily/attempt").json()["id"]
        load(game_id, None, self.user.pk)
        return game_id

    def act(self, game_id, kind, move=""):
        """The new state, or the refusal."""
        return act(game_id, move or kind)

    def play(self, game_id, moves):
        for move in moves:
            assert isinstance(self.act(game_id, "move", move), GameState)

    def table(self, period="", **query):
        return self.get("/api/v1/daily/leaderboard", {"period": period, **query}).json()


@pytest.fixture
def new_player(db):
    return Player


@pytest.fixture
def ann(new_player):
    return new_player("ann")


@pytest.fixture
def bob(new_player):
    return new_player("bob")


@pytest.fixture
def at_once(transactional_db):
    """Runs each function on a thread and connection of its own, all from the same instant."""

    def run(*functions):
        ready = threading.Barrier(len(functions))

        def call(function):
            try:
                ready.wait()
                return function()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(functions)) as threads:
            return list(threads.map(call, functions))

    return run
