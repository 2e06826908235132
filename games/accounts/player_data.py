"""What is kept about a player, and how it is erased. Each app adds its part in `own_data.py`."""

import secrets
from collections.abc import Collection
from typing import Any, TypeVar

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from games.accounts.models import AccountKind, User
from games.accounts.passkeys import passkeys_of
from games.accounts.sessions import sessions_of
from games.core.realtime.feeds import refresh_every_feed
from games.core.text.words import Text


class PlayerData:
    """One app's part in the download, a guest's sign-in and deletion. Each step is optional."""

    turn = 2
    """Lower turns go first. Clubs have 0 and contests 1, as in the lock order."""

    def lock(self, player_ids: Collection[int]) -> None:
        """Lock the rows shared with other players that the steps below may change."""

    def export(self, player: User) -> dict[str, Any]:
        """Its sections of the download. A long list can be an iterator."""
        return {}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Give what a guest has to the account that they signed in to. Returns notes for them."""
        return []

    def recount(self, player_id: int) -> None:
        """Called when a player is banned, let back or no longer a guest."""

    def erase(self, player: User) -> None:
        """Called before an account is deleted, and again in the commit that deletes it."""


Kind = TypeVar("Kind", bound=PlayerData)

_registered: list[PlayerData] = []


def register(kind: type[Kind]) -> type[Kind]:
    _registered.append(kind())
    return kind


def register_all(parts: Collection[PlayerData]) -> None:
    _registered.extend(parts)


def player_data() -> list[PlayerData]:
    return sorted(_registered, key=lambda each: each.turn)


def lock_players(*player_ids: int) -> None:
    """Lock, in the lock order, all that a change to everything of theirs may need."""
    User.objects.lock(*player_ids)
    for each in player_data():
        each.lock(player_ids)


def erase_admin_log(player: User) -> None:
    """Erase the entries about the account and what belongs to it, while that still exists.

    They are found by id, since other entries may have the same words as a name.
    """
    _erase_entries(User, {str(player.pk)})
    for relation in User._meta.related_objects:
        model = relation.related_model
        if admin.site.is_registered(model):
            owned = model._default_manager.filter(**{relation.field.name: player})
            _erase_entries(model, {str(pk) for pk in owned.values_list("pk", flat=True)})


def _erase_entries(model: type[Model], ids: set[str]) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
    logged = set(entries.values_list("object_id", flat=True))
    entries.filter(object_id__in=ids & logged).delete()


def anonymise(player: User) -> None:
    """It stays active, since the tables drop a banned player. The new password ends its links."""
    player.api_tokens.all().delete()
    passkeys_of(player).delete()
    sessions_of(player).delete()
    player.former_names.all().delete()
    EmailAddress.objects.filter(user=player).delete()
    player.kind = AccountKind.DELETED
    player.email, player.language, player.last_login = "", "", None
    player.settings, player.settings_revision = {}, 0
    player.is_staff = player.is_superuser = player.warned_of_lockout = False
    player.passkey_handle = None
    player.set_unusable_password()
    player.username = f"deleted player {secrets.token_hex(5)}"
    # Saving `is_active` too would have every contest count all its results again.
    names = [field.name for field in User._meta.concrete_fields if not field.primary_key]
    player.save(update_fields=[name for name in names if name != "is_active"])
    refresh_every_feed()
    player.groups.clear()
    player.user_permissions.clear()
