"""How sessions are stored, and what becomes of those that an earlier release stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from games.accounts.models import AccountKind, User
from games.accounts.sessions import SessionStore
from tests.support.accounts import NEW_PASSWORD, signed_in_as


def who_has(cookie):
    client = Client()
    client.cookies["rouge_noir_session"] = cookie
    return signed_in_as(client)


def old_cookie(user):
    session = DjangosStore()
    session["_auth_user_id"] = str(user.pk)
    session["_auth_user_backend"] = "django.contrib.auth.backends.ModelBackend"
    session["_auth_user_hash"] = AbstractBaseUser.get_session_auth_hash(user)
    session.create()
    return session.session_key


def migrate(name):
    [operation] = import_module(f"games.accounts.migrations.{name}").Migration.operations
    operation.code(apps, SimpleNamespace(connection=connection))


def test_only_the_cookie_opens_a_session_whatever_the_secret_key(owner, settings):
    cookie, stored = owner.session.session_key, Session.objects.get().pk
    settings.SECRET_KEY = "another machine's"
    assert (who_has(cookie), who_has(stored)) == ("Ann", None)
    assert [bool(async_to_sync(SessionStore(key).aload)()) for key in (cookie, stored)] == [1, 0]


@pytest.mark.parametrize(("key", "member"), [(None, "Ann"), ("a backup's, now lost", None)])
def test_old_sessions_go_on_and_ended_ones_stay_ended(ann, settings, key, member):
    ended = old_cookie(ann)
    ann.set_password(NEW_PASSWORD)
    ann.save()
    guest = User.objects.create_user("Otter", kind=AccountKind.GUEST)
    cookies = [ended, old_cookie(ann), old_cookie(guest), damaged := old_cookie(guest)]
    Session.objects.filter(pk=damaged).update(session_data=".not a session")
    settings.SECRET_KEY = key or settings.SECRET_KEY
    for _ in range(2):
        migrate("0008_hash_session_keys")
    assert not Session.objects.filter(pk__in=cookies).exists()
    assert [who_has(cookie) for cookie in cookies] == [None, member, "Otter", None]


def test_a_deleted_account_that_a_restore_revived_is_deleted_again(ann):
    revived = User.objects.create_user("deleted player 0123456789")
    migrate("0009_mark_deleted_again")
    assert list(User.objects.filter(kind=AccountKind.DELETED)) == [revived]
