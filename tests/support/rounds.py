"""A race and a tournament's round on a real server, behind one set of names."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.play.models import Action
from games.races.models import Race
from games.tournaments.models import Round
from tests.support.races import post, seated, stock_only


class _Event:
    """The first player runs it. Each plays through the process that their client is on."""

    def __init__(self, *players):
        self.players, self.site = players, players[0].site
        self.line = stock_only(self.site)
        self.path, self.games = self._start()

    def state(self, client=None):
        return (client or self.players[-1]).get(f"/api/v1{self.path}").raise_for_status().json()

    def moment(self, field):
        return datetime.fromisoformat(self.state()[field])

    def column(self, field):
        """In the order of `players`."""
        rows = {row["player"]: row[field] for row in self.rows()}
        return [rows[player.name] for player in self.players]

    def table(self, index):
        return self.players[index].game_socket(self.games[index])

    def wind(self, seconds):
        """As if all that has happened in it were so much longer ago. Keep its tables closed."""
        by = timedelta(seconds=seconds)

        def earlier(*fields):
            return {field: F(field) - by for field in fields}

        with self.site.database(), transaction.atomic():
            rounds = self._rounds()
            games = rounds.select_for_update().get().games
            rounds.update(**earlier("opens_at", "closes_at", "last_finish_at", "served_at"))
            games.update(
                **earlier("created_at", "opens_at", "started_at", "closes_at", "finished_at")
            )
            Action.objects.filter(game__in=games).update(at_ms=F("at_ms") - 1000 * seconds)

    def deal(self):
        with self.site.database():
            return self._rounds().get().deal


class RaceEvent(_Event):
    def _start(self):
        self.id, games = seated(*self.players)
        post(self.players[0], f"/races/{self.id}/start")
        return f"/races/{self.id}", games

    def _rounds(self):
        return Race.objects.filter(pk=self.id)

    def rows(self):
        return self.state()["standings"]

    def seed(self):
        return self.state()["seed"]

    def ends_at(self):
        state = self.state()
        return state["ends_by_itself"] and state["can_end_at"]

    def end(self):
        return post(self.players[0], f"{self.path}/end")

    def feed(self, client):
        return client.socket(f"/ws/v1/standings/race/{self.id}")


class TournamentEvent(_Event):
    def _start(self):
        host = self.players[0]
        self.id = post(host, "/tournaments", name="Evening", rounds=1)["id"]
        path = f"/tournaments/{self.id}"
        for player in self.players:
            post(player, f"{path}/join")
        post(host, f"{path}/start-round")
        return path, [post(player, f"{path}/join")["game"] for player in self.players]

    def _rounds(self):
        return Round.objects.filter(tournament=self.id)

    def _round(self):
        return self.players[-1].get(f"/api/v1{self.path}/rounds/1").json()

    def rows(self):
        return self._round()["rows"]

    def seed(self):
        return self.state()["history"][0]["seed"]

    def ends_at(self):
        return self._round()["ends_at"]

    def end(self):
        return post(self.players[0], f"{self.path}/end-round")

    def feed(self, client):
        return client.socket(f"/ws/v1/standings/tournament/{self.id}")
