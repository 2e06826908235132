"""What deleting an account removes from the account itself, and from the admin's log."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

from games.accounts.models import AccountKind, User
from games.core.realtime.feeds import refresh_every_feed


def erase_admin_log(player: User) -> None:
    """The entries about the account and about what belongs to it, so call this while that exists.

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
    """It stays active, since the tables drop a banned player. A new password ends every session."""
    player.api_tokens.all().delete()
    player.former_names.all().delete()
    EmailAddress.objects.filter(user=player).delete()
    player.kind = AccountKind.DELETED
    player.email, player.language, player.last_login = "", "", None
    player.settings, player.settings_revision = {}, 0
    player.is_staff = player.is_superuser = False
    player.set_unusable_password()
    player.username = f"deleted player {secrets.token_hex(5)}"
    # Saving `is_active` too would have every contest count all its results again.
    names = [field.name for field in User._meta.concrete_fields if not field.primary_key]
    player.save(update_fields=[name for name in names if name != "is_active"])
    refresh_every_feed()
    player.groups.clear()
    player.user_permissions.clear()
