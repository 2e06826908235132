from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from games.daily.models import Attempt, Standing, Tally
from games.daily.scoring import mend_counts, recount


class Command(BaseCommand):
    help = "Rebuild the daily leaderboards from the stored results. It is safe on a live site."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        standings = Standing.objects.values_list
        players = list(standings("player").union(Attempt.objects.values_list("player")))
        for (player_id,) in players:
            recount(player_id)
        for (key,) in list(standings("period").union(Tally.objects.values_list("period"))):
            mend_counts(key)
        self.stdout.write(f"Players recounted: {len(players):,}.")
