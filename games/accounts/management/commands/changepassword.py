from argparse import ArgumentParser
from typing import Any

from allauth.account.adapter import get_adapter
from django.core.management import call_command
from django.core.management.base import BaseCommand

from games.accounts.management.players import ask_for_password, existing


class Command(BaseCommand):
    help = "Give an account a new password, typed at the terminal or piped in."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name, in any letter case")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        user = existing(name)
        password = ask_for_password(user)
        user.refresh_from_db()  # the prompt may have waited a long time
        get_adapter().set_password(user, password)
        self.stdout.write(f"{user.username} has a new password, and is signed out everywhere.")
