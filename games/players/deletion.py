"""Deleting an account. Its dailies and races stay, under no name, as others' ranks rest on them."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from games.accounts.models import User
from games.play import log
from games.play.models import Game, Mode
from games.play.state import RESIGN
from games.races.careers import leave_every_race

# No name can have a space, so nobody can pose as a deleted player.
_DELETED = "deleted player "


def is_deleted(player: User) -> bool:
    return player.username.startswith(_DELETED)


def delete_account(player: User) -> None:
    leave_every_race(player)
    games = Game.objects.filter(player=player)
    for game in games.filter(mode=Mode.DAILY, finished_at=None):
        log.end_game(game, RESIGN)
    with transaction.atomic():
        practice = games.filter(mode=Mode.PRACTICE)
        log.terms_changed(practice.filter(finished_at=None).values_list("pk", flat=True))
        practice.delete()
        player.api_tokens.all().delete()
        EmailAddress.objects.filter(user=player).delete()
        name = player.username
        LogEntry.objects.filter(
            Q(object_repr=name) | Q(object_repr__startswith=f"{name} ")
        ).delete()
        _anonymise(player)


def _anonymise(player: User) -> None:
    """It stays active, since the tables drop a banned player. A new password ends every session."""
    player.username = _DELETED + secrets.token_hex(5)
    player.email, player.last_login = "", None
    player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.save()
    player.groups.clear()
    player.user_permissions.clear()
