from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from games.accounts.management.players import AccountCommand, existing_or_new
from games.accounts.models import ApiToken


class Command(AccountCommand):
    help = "Print a new API token for an account, creating the account if need be."

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        with transaction.atomic():
            user = existing_or_new(name)
            if user.pk is None:
                user.save()
            if not user.is_active:
                raise CommandError(f"{user.username} is banned, so a token would not work.")
            secret = ApiToken.issue(user, "Made on the command line")
        self.stdout.write(secret)
