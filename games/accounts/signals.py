"""What follows a change to an account: its sockets, links and results are looked at again."""

from collections.abc import Collection
from typing import Any

from allauth.account.signals import authentication_step_completed
from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from games.accounts.devices import note_browser
from games.accounts.models import ApiToken, User
from games.accounts.player_data import lock_players, player_data
from games.accounts.reauthentication import note_step
from games.accounts.sessions import SessionStore
from games.core.realtime.hub import hub

RECHECK = "recheck-credentials"
_ENDS_LINKS = {"password", "is_active", "is_staff", "is_superuser"}

user_logged_in.connect(note_browser)
authentication_step_completed.connect(note_step)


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


@receiver(post_save, sender=User)
def _end_links(
    instance: User, created: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not created and (update_fields is None or _ENDS_LINKS.intersection(update_fields)):
        instance.sign_in_links.all().delete()


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **_: Any) -> None:
    hub.publish_on_commit(RECHECK, instance.user_id)


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **_: Any) -> None:
    if user_id := SessionStore().decode(instance.session_data).get(SESSION_KEY):
        hub.publish_on_commit(RECHECK, int(user_id))
