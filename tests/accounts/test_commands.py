import io

import pytest
from django.core.management import CommandError, call_command

from games.accounts.models import User
from tests.support.accounts import NEW_PASSWORD, PASSWORD, sign_in, signed_in_as


@pytest.fixture
def run(db, monkeypatch):
    # The commands close the connection after migrating, which would end the test's transaction.
    monkeypatch.setattr("django.db.connection.close", lambda: None)

    def run_command(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        output = io.StringIO()
        call_command(*arguments, stdout=output)
        return output.getvalue()

    return run_command


def test_a_new_staff_account_can_use_the_admin(run, client):
    assert run("staff", "Host", typed=f"{PASSWORD}\n") == "Host can now use /admin/.\n"
    sign_in(client, "host")
    assert client.get("/admin/accounts/user/").status_code == 200


def test_a_player_is_promoted_and_demoted_with_their_own_password(run, owner):
    run("staff", " aNN ")
    owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert owner.get("/admin/").status_code == 200
    run("staff", "ANN", "--remove")
    assert owner.get("/admin/", follow=True).status_code == 403
    assert User.objects.get().check_password(PASSWORD)


def test_a_password_is_reset_without_mail(run, owner, client):
    run("changepassword", "ANN", typed=f"\ufeff{NEW_PASSWORD}\r\n")
    assert signed_in_as(owner) is None
    assert sign_in(client, "Ann", NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("arguments", "typed", "reason"),
    [
        (["changepassword", "nobody"], NEW_PASSWORD, "No account is named 'nobody'"),
        (["changepassword", "Ann"], "short", "too short"),
        (["changepassword", "Ann"], "", "No password was given"),
        (["staff", "Host"], "short", "too short"),
        (["staff", "two/words"], NEW_PASSWORD, "cannot be a name"),
        (["staff", "nobody", "--remove"], "", "No account is named"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(run, ann, arguments, typed, reason):
    with pytest.raises(CommandError, match=reason):
        run(*arguments, typed=typed)
    assert User.objects.get().check_password(PASSWORD)
