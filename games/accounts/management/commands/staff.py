from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.accounts.management.players import (
    AccountCommand,
    ask_for_password,
    existing,
    existing_or_new,
)
from games.accounts.passkeys import passkeys_of


class Command(AccountCommand):
    help = "Give an account full use of /admin/, creating the account if need be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--remove", action="store_true", help="take the rights away instead")

    def handle(self, *args: Any, name: str, remove: bool, **options: Any) -> None:
        user = existing(name) if remove else existing_or_new(name)
        if not remove:
            if not user.is_active:
                raise CommandError(f"{user.username} is banned, so could not sign in.")
            if not (user.has_usable_password() or (user.pk and passkeys_of(user).exists())):
                user.set_password(ask_for_password(user))
        user.is_staff = user.is_superuser = not remove
        user.save()
        self.stdout.write(f"{user.username} can {'no longer' if remove else 'now'} use /admin/.")
