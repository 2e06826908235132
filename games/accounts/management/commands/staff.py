from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from games.accounts.management.players import ask_for_password, existing, existing_or_new


class Command(BaseCommand):
    help = "Give an account full use of /admin/, creating the account if need be."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name, in any letter case")
        parser.add_argument("--remove", action="store_true", help="take the rights away instead")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        user = existing(name) if remove else existing_or_new(name)
        if not remove:
            if not user.is_active:
                raise CommandError(f"{user.username} is banned, so could not sign in.")
            if not user.has_usable_password():
                user.set_password(ask_for_password(user))
        user.is_staff = user.is_superuser = not remove
        user.save()
        self.stdout.write(f"{user.username} can {'no longer' if remove else 'now'} use /admin/.")
