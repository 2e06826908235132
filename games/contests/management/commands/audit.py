from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.utils.module_loading import import_string

from games.contests.audit import differences
from games.core.http.json_pieces import batches
from games.core.text.progress import progress_bar
from games.play.models import Game

_AT_ONCE = 500


class Command(BaseCommand):
    help = "Replay every ranked game from its log, and report any stored result that differs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--all", action="store_true", help="practice games too")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        games = Game.objects.select_related("deal", "player").order_by("pk")
        games = games if options["all"] else games.filter(ranked=True)
        checked, faulty = 0, 0
        with progress_bar("Auditing", games.count(), " games") as bar:
            # One long read would stop SQLite from checkpointing a live site.
            for game in chain.from_iterable(batches(games, _AT_ONCE)):
                if faults := differences(game):
                    bar.clear()
                for fault in faults:
                    self.stdout.write(f"Game {game.pk} of {game.player}: {fault}.")
                checked, faulty = checked + 1, faulty + bool(faults)
                bar.update()
        failures = [f"Games that differ from their logs: {faulty:,} of {checked:,}."] * bool(faulty)
        for subject, path in settings.AUDITS.items():
            if faults := list(import_string(path)()):
                self.stdout.write("\n".join(faults))
                failures.append(f"Faults in {subject}: {len(faults):,}.")
        if failures:
            raise CommandError(" ".join(failures))
        self.stdout.write(f"Games replayed: {checked:,}. None differs.")
