from copy import copy
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import caches
from django.test import Client

from games.accounts.models import ApiToken, User
from games.play.models import Game
from games.play.state import GameState
from games.races.models import WATCHERS, Race, race_topic
from tests.support.deals import stock_deal, stock_sprint
from tests.support.play import act


class Racer:
    """A player who calls the API in this process, and acts as the game socket would."""

    def __init__(self, name):
        self.name, self.user = name, User.objects.create_user(name)
        self.client = Client(headers={"Authorization": f"Bearer {ApiToken.issue(self.user)}"})

    def with_cookie(self):
        """The same player, calling as a browser does."""
        person = copy(self)
        person.client = Client()
        person.client.force_login(self.user)
        return person

    def call(self, method, path, **body):
        send = getattr(self.client, method)
        return send(f"/api/v1{path}", body or "", content_type="application/json")

    def post(self, path, **body):
        answer = self.call("post", path, **body)
        assert answer.status_code in (200, 204), answer.content
        return answer.json() if answer.content else None

    def refused(self, path, **body):
        answer = self.call("post", path, **body)
        return answer.status_code, answer.json()["detail"]

    def get(self, path):
        answer = self.client.get(f"/api/v1{path}")
        assert answer.status_code == 200, answer.content
        return answer.json()

    def room(self, *guests, **options):
        """They all sit down as people."""
        race = self.post("/races", **options)["id"]
        for player in (self, *guests):
            player.with_cookie().post(f"/races/{race}/join")
        return race

    def game(self, race):
        return Game.objects.get(player=self.user, seat__race=race)

    def act(self, race, *actions):
        return self.act_in(self.game(race), *actions)

    def act_in(self, game, *actions):
        """Moves, "undo" or "resign". Returns the first refusal, if there is one."""
        decision = act(game.pk, *actions)
        return None if isinstance(decision, GameState) else decision


@pytest.fixture
def racer(db):
    return Racer


@pytest.fixture
def ada(racer):
    return racer("ada")


@pytest.fixture
def ben(racer):
    return racer("ben")


@pytest.fixture
def cy(racer):
    return racer("cy")


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2030, 5, 3, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def line(db):
    """The moves that win the one deal in the pool."""
    return stock_deal(1).solution.split()


@pytest.fixture
def race(ada, ben, line, clock):
    """Between Ada and Ben, and just opened."""
    race = ada.room(ben)
    ada.post(f"/races/{race}/start")
    clock.shift(5)
    return race


@pytest.fixture
def quick_match(clock):
    """Pairs two players, and runs the countdown out."""

    def pair(first, second, format="full"):
        stock_sprint() if format == "sprint" else stock_deal(1)
        for player in (first, second, first):
            clock.shift(0.5)
            match = player.post("/quick-match", format=format)["match"]
        clock.shift(5)
        assert Race.objects.get(pk=match["id"]).status == "running"
        return match["id"]

    return pair


@pytest.fixture
def connected(monkeypatch):
    """The set of racers who count as having a socket open."""
    present = set()

    def attendance(_topic, who):
        return sum(racer.user.pk == who for racer in present)

    for module in ("races.models", "contests.rounds"):
        monkeypatch.setattr(f"games.{module}.attendance", attendance)
    return present


@pytest.fixture
def following(monkeypatch):
    """The set of (racer, race id) for which the race's own socket counts as open."""
    pages = set()

    def attendance(topic, who):
        return sum(
            topic == race_topic(race) and who in (racer.user.pk, f"{WATCHERS}:{racer.user.pk}")
            for racer, race in pages
        )

    monkeypatch.setattr("games.races.models.attendance", attendance)
    return pages


@pytest.fixture(autouse=True)
def no_ghosts_cached():
    caches["ghosts"].clear()
