import pytest
from django.contrib.auth.models import Permission

from games.accounts.auth import credential_of_token
from games.accounts.models import ApiToken, User
from tests.support.accounts import PASSWORD, force_sign_in, signed_in_as

USERS = "/admin/accounts/user/"


def act(client, action, *users):
    chosen = [user.pk for user in users]
    return client.post(USERS, {"action": action, "_selected_action": chosen}, follow=True)


def test_the_admin_has_no_sign_in_of_its_own(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith("/accounts/login/")
    assert signed_in_as(client) is None


def test_a_player_is_kept_out(owner, outsider, ann):
    assert act(outsider, "ban", ann).status_code == 403
    assert signed_in_as(owner) == "Ann"


def test_a_ban_stops_sessions_and_tokens_until_it_is_lifted(admin_client, admin_user, owner, ann):
    secret = ApiToken.issue(ann)
    page = act(admin_client, "ban", ann, admin_user).text
    assert "Banned: 1." in page
    assert "Staff were left alone." in page
    assert (signed_in_as(owner), credential_of_token(secret)) == (None, None)
    assert "Unbanned: 1." in act(admin_client, "unban", ann).text
    assert credential_of_token(secret).user_id == ann.pk


def test_a_moderator_can_ban_but_not_take_over_an_account(client, ann):
    moderator = User.objects.create_user("Mod", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    force_sign_in(client, moderator)
    assert "Banned: 1." in act(client, "ban", ann).text
    promotion = {"username": "Mod", "is_superuser": "on"}
    assert client.post(f"{USERS}{moderator.pk}/change/", promotion).status_code == 403
    assert client.get(f"{USERS}{ann.pk}/password/").status_code == 403


def test_staff_cannot_add_a_name_that_differs_only_by_case(admin_client, ann):
    fields = {"username": "ANN", "password1": PASSWORD, "password2": PASSWORD}
    assert "That name is taken." in admin_client.post(f"{USERS}add/", fields).text
    admin_client.post(f"{USERS}add/", {**fields, "username": "Bea"})
    assert User.objects.get(username="Bea").check_password(PASSWORD)


@pytest.mark.parametrize(
    "path",
    [
        "accounts/user/?q=an",
        "accounts/user/{user}/change/",
        "accounts/apitoken/?q=an",
        "accounts/apitoken/{token}/change/",
    ],
)
def test_pages_show_the_player_and_no_secret(admin_client, ann, path):
    ApiToken.issue(ann)
    token = ApiToken.objects.get()
    page = admin_client.get("/admin/" + path.format(user=ann.pk, token=token.pk)).text
    assert "Ann" in page
    assert token.digest not in page
    assert ann.password not in page
