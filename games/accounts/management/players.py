"""What the account commands share."""

import getpass
import sys
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from games.accounts.models import AccountKind, User
from games.accounts.names import plain_name, same_spelling


class AccountCommand(BaseCommand):
    """Takes a player's name, and migrates the database before it runs."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name, in any letter case")

    def execute(self, *args: Any, **options: Any) -> Any:
        call_command("migrate", verbosity=0)
        return super().execute(*args, **options)


def _find(name: str) -> User | None:
    """A look-alike is not good enough here: `staff A11` must not give All the site."""
    user = User.objects.named(name).first()
    if user and not same_spelling(user.username, name):
        raise CommandError(f"{name!r} looks like {user.username}, who has an account already.")
    if user and user.is_guest:
        raise CommandError(f"{user.username} is a guest, who must first keep the account.")
    if user and user.kind == AccountKind.COMPUTER:
        raise CommandError("That is one of the site's computers. Nobody can sign in as it.")
    return user


def existing(name: str) -> User:
    user = _find(name)
    if user is None:
        raise CommandError(f"No account is named {name!r}.")
    return user


def existing_or_new(name: str) -> User:
    """A new account has no password, and is not saved yet."""
    if user := _find(name):
        if user.is_deleted:
            raise CommandError("That account has been deleted.")
        return user
    user = User(username=plain_name(name))
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise CommandError(f"{name!r} cannot be a name. {' '.join(error.messages)}") from None
    return user


def ask_for_password(user: User) -> str:
    """From the terminal, or else from the first line of standard input."""
    if sys.stdin.isatty():
        password = getpass.getpass(f"New password for {user.username}: ")
        if getpass.getpass("The same again: ") != password:
            raise CommandError("The two passwords differ. Nothing was changed.")
    else:
        password = sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")
    if not password:
        raise CommandError("No password was given. Nothing was changed.")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise CommandError(f"{' '.join(error.messages)} Nothing was changed.") from None
    return password
