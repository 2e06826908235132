"""Players who keep playing through any fault, and a check of all that they were told."""

import contextlib
import itertools
import secrets
import threading

from django.utils import timezone
from websockets.exceptions import WebSocketException

from games.daily.models import Standing
from games.play import log
from games.play.kinds import Among
from games.play.models import Game
from games.races import matching
from games.races.models import Race, RatingChange
from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS, stock_deal
from tests.support.programs import eventually

_LAST_MOVES = 5
_PAUSE_SECONDS = 0.01
_MOST_ACTIONS = 4000


class Player(threading.Thread):
    """Behaves as the protocol asks: reconnects to any process, and resends with the same id."""

    def __init__(self, client, sites, game_id, actions, hold_at=None):
        super().__init__(daemon=True)
        self.game_id, self.client = game_id, client
        self.acknowledged, self.refusals = [], []
        self.released, self.stopping = threading.Event(), threading.Event()
        self._clients = itertools.cycle([client.on(site) for site in sites])
        self._actions, self.hold_at, self._tab = actions, hold_at, None

    def run(self):
        for seq, (kind, move) in enumerate(self._actions, 1):
            if seq == self.hold_at:
                self.released.wait()
            elif self.hold_at is None and self.stopping.wait(_PAUSE_SECONDS):
                return
            action = {"type": kind, "seq": seq, "move": move, "id": secrets.token_hex(8)}
            while not self._deliver(action):
                if self.stopping.wait(0.1):
                    return
            self.acknowledged.append((seq, kind, move or "", action["id"]))

    def _deliver(self, action):
        try:
            self._tab = self._tab or next(self._clients).game_socket(self.game_id)
            self._tab.send(**action)
            reply = self._tab.until(lambda message: message.get("id") == action["id"])
        except (OSError, WebSocketException):
            self._tab = None
            return False
        if reply["type"] == "refused":
            self.refusals.append(reply)
        return reply["type"] == "state"


class Load:
    """Practice games in full flow; a daily and a rated race held just short of their ends."""

    def __init__(self, *sites):
        self.site = sites[0]
        clients = [self.site.player() for _ in range(5)]
        with self.site.database():
            daily_line = hold_challenge().deal.solution.split()
            race_games, race_line = _rated_race([client.user for client in clients[:2]])
        attempt = clients[2].post("/api/v1/daily/attempt").raise_for_status().json()["id"]
        ranked = [*((game, race_line) for game in race_games), (attempt, daily_line)]
        orders = itertools.cycle([sites, sites[::-1]])
        self.ranked = [
            Player(client, next(orders), game, _moves(line), len(line) - _LAST_MOVES)
            for client, (game, line) in zip(clients, ranked, strict=False)
        ]
        self.practising = [
            Player(client, next(orders), client.new_game(deal="1"), _to_and_fro())
            for client in clients[3:]
        ]
        self.players = self.ranked + self.practising

    @contextlib.contextmanager
    def running(self):
        """The fault goes in the block; the ranked games make their last moves into it."""
        for player in self.players:
            player.start()
        try:
            eventually(
                lambda: all(len(each.acknowledged) + 1 == each.hold_at for each in self.ranked)
            )
            self.wait_for_progress()
            for player in self.ranked:
                player.released.set()
            yield self
            self.wait_for_progress()
            eventually(lambda: not any(player.is_alive() for player in self.ranked), "the results")
        finally:
            for player in self.players:
                player.released.set()
                player.stopping.set()
            for player in self.players:
                player.join(60)
        self._compare_with_the_database()

    def wait_for_progress(self):
        goals = [(player, len(player.acknowledged) + 10) for player in self.practising]
        eventually(lambda: all(len(each.acknowledged) >= goal for each, goal in goals), "moves")

    def wait_until_told_unavailable(self):
        eventually(lambda: any(player.refusals for player in self.practising), "a refusal")

    def _compare_with_the_database(self):
        assert {each["code"] for player in self.players for each in player.refusals} <= {
            "unavailable"
        }
        with self.site.database():
            for player in self.players:
                assert [entry[:4] for entry in log.entries(player.game_id)] == player.acknowledged
            *racers, daily = [player.client.user for player in self.ranked]
            games = Game.objects.filter(pk__in=[player.game_id for player in self.ranked])
            assert [game.status for game in games] == ["won"] * 3
            assert [row.days for row in Standing.objects.filter(player=daily)] == [1] * 8
            changes = RatingChange.objects.filter(player__in=racers)
            assert eventually(lambda: [change.matches for change in changes.all()]) == [1, 1]
        audit = self.site.run("audit", "--all")
        assert audit.returncode == 0, audit.stdout + audit.stderr


def _rated_race(users):
    """Its games and their winning line, with the countdown skipped."""
    stock_deal(1)
    turns = itertools.cycle(users)
    race = eventually(lambda: matching.seek(next(turns), among=Among.PROGRAMS)).race
    now = timezone.now()
    Race.objects.filter(pk=race.pk).update(opens_at=now)
    Game.objects.filter(seat__race=race).update(opens_at=now, started_at=now)
    race.refresh_from_db()
    return [race.seats.get(player=user).game_id for user in users], race.deal.solution.split()


def _moves(line):
    return [("move", move) for move in line]


def _to_and_fro():
    forward = _moves(NUMBERED_WINS["1"][:100])
    return itertools.islice(itertools.cycle(forward + [("undo", None)] * 100), _MOST_ACTIONS)
