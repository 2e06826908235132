from django.db import transaction
from django.utils import timezone

from games.computers.rivals import account_for
from games.contests import sealing
from games.contests.contest import Contest
from games.core.ids import new_id
from games.play import pool

MOVES_LEFT = 12


class Duels(Contest):
    name = "duel"
    feed_pause = 0

    @transaction.atomic
    def start(self, player):
        key, now, deal = new_id(), timezone.now(), pool.draw({"mode": self.name})
        sealing.hold(deal, self.name, key)
        computer = account_for(1)
        start = {"deal": deal, "prefix": " ".join(deal.solution.split()[:-MOVES_LEFT])}
        games = [
            self.enter(each, key, **start, opens_at=now, started_at=now, topic=self.topic(key))
            for each in (player, computer)
        ]
        return {"key": key, "game": games[0].pk}

    def deal_title(self, origin):
        return "A duel"

    def feed(self, key):
        return {"type": "duel", "standings": [row.model_dump() for row in self.standings(key)]}

    def finished(self, game):
        sealing.release(self.name, game.contest)
