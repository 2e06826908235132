"""What follows a change to an account: its sockets are checked, and its results recounted."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.accounts.models import ApiToken, User
from games.accounts.player_data import lock_players, player_data
from games.accounts.sessions import SessionStore
from games.core.realtime.hub import hub

RECHECK = "recheck-credentials"


@receiver([post_save, post_delete], sender=User)
def _user_changed(instance: User, created: bool = False, **_: Any) -> None:
    if not created:
        hub.publish_on_commit(RECHECK, instance.pk)


@receiver(post_save, sender=User)
def _recount(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not (created or raw) and (update_fields is None or "is_active" in update_fields):
        with transaction.atomic():
            lock_players(instance.pk)
            for each in player_data():
                each.recount(instance.pk)


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    hub.publish_on_commit(RECHECK, instance.user_id)


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **_: Any) -> None:
    if user_id := SessionStore().decode(instance.session_data).get(SESSION_KEY):
        hub.publish_on_commit(RECHECK, int(user_id))
