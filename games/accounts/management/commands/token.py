from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.accounts.models import ApiToken, User
from games.core.schema import ensure_migrated


class Command(BaseCommand):
    help = "Print a new API token for an account, creating the account if need be."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        ensure_migrated()
        with transaction.atomic():
            user = User.objects.named(name).first() or _create(name.strip())
            if not user.is_active:
                raise CommandError(f"{user.username} is banned, so a token would not work.")
            secret = ApiToken.issue(user, "Made on the command line")
        self.stdout.write(secret)


def _create(name: str) -> User:
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise CommandError(f"{name!r} cannot be a name. {' '.join(error.messages)}") from None
    user.save()
    return user
