from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.accounts.management.players import existing_or_new
from games.accounts.models import ApiToken


class Command(BaseCommand):
    help = "Print a new API token for an account, creating the account if need be."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            user = existing_or_new(name)
            if user.pk is None:
                user.save()
            if not user.is_active:
                raise CommandError(f"{user.username} is banned, so a token would not work.")
            secret = ApiToken.issue(user, "Made on the command line")
        self.stdout.write(secret)
