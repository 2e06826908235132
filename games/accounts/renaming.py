"""Giving an account another name. Sessions and tokens do not depend on it, so they go on."""

from django.db import IntegrityError, transaction

from games.accounts.models import NAME_TAKEN, FormerName, User
from games.accounts.names import is_printable, name_key
from games.core.errors import Conflict


def rename(player: User, name: str) -> None:
    """With the account locked. It may take back a name that was its own."""
    try:
        with transaction.atomic():
            returning, _ = player.former_names.filter(name_key=name_key(name)).delete()
            if not returning and User.objects.is_taken(name, by_other_than=player.pk):
                raise Conflict(NAME_TAKEN)
            if name_key(player.username) != name_key(name):
                FormerName.objects.create(user=player, name_key=name_key(player.username))
            player.username = name
            player.save(update_fields=["username"])
    except IntegrityError:
        raise Conflict(NAME_TAKEN) from None


def name_now(typed: str) -> str:
    """For signing in: someone who was renamed while away knows only their old name."""
    if User.objects.named(typed).exists() or not is_printable(typed):
        return typed
    former = FormerName.objects.filter(name_key=name_key(typed))
    return former.values_list("user__username", flat=True).first() or typed
