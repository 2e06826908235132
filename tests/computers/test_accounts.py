import pytest
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from games.accounts.models import User
from games.accounts.names import validate_name
from games.computers.rivals import account_for, level_of
from games.solver import LEVELS
from tests.support.accounts import force_sign_in

pytestmark = pytest.mark.django_db


def test_each_level_has_one_account_whatever_names_are_taken():
    older = ["computer", "Computer3", "computer-3", "computerlevel3", "Computer.level.3"]
    players = [User.objects.create_user(name) for name in older]
    assert [level_of(account_for(level)) for level in LEVELS * 2] == [1, 2, 3, 4, 5] * 2
    assert User.objects.filter(kind="computer").count() == 5
    assert [level_of(player) for player in players] == [None] * len(players)
    with pytest.raises(ValidationError):
        validate_name(account_for(3).username)
    with pytest.raises(ValueError, match="from 1 to 5"):
        account_for(6)


def test_nobody_can_sign_in_as_one(rf, client):
    computer, ann = account_for(3), User.objects.create_superuser("ann")
    for account in (computer, ann):
        account.set_password("a long password")
        account.save()
    signed_in = [
        authenticate(rf.get("/"), username=account.username, password="a long password")
        for account in (computer, ann)
    ]
    assert signed_in == [None, ann]
    for command in ("token", "staff", "changepassword"):
        with pytest.raises(CommandError, match="Nobody can sign in as it"):
            call_command(command, computer.username)
    force_sign_in(client, ann)
    pages = [client.get(f"/admin/accounts/user/{each.pk}/change/") for each in (computer, ann)]
    assert [page.status_code for page in pages] == [302, 200]


def test_it_has_no_profile(client):
    User.objects.create_user("ann")
    names = ["ann", account_for(3).username]
    assert [client.get(f"/api/v1/players/{name}").status_code for name in names] == [200, 404]
