"""Staff give a locked-out player a link, and are asked for their own password again."""

import re

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from games.accounts.limits import GUESSES_AT_A_NAME_FROM_ONE_ADDRESS
from games.accounts.models import SignInLink, User
from games.moderation.models import Decision
from tests.support.accounts import NEW_PASSWORD, PASSWORD, sign_in, signed_in_as
from tests.support.guests import new_guest

NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def give(staff, user):
    page = staff.post(f"/moderation/players/{user.pk}/reset-link", follow=True).text
    link = re.search(r"http://testserver/accounts/link/\w+", page)
    return link and link[0]


def resets(link):
    (browser := Client()).post(link, NEW)
    return signed_in_as(browser)


def allow(user, *rights):
    User.objects.filter(pk=user.pk).update(is_staff=True)
    user.user_permissions.add(*Permission.objects.filter(codename__in=rights))


@pytest.fixture
def moderator(new_player):
    moderator = new_player("Mod")
    allow(moderator.user, "moderate")
    return moderator


def test_a_link_sets_a_password_once_and_is_on_the_record(staff, ann):
    for _ in range(GUESSES_AT_A_NAME_FROM_ONE_ADDRESS + 1):
        sign_in(Client(), "ann", "wrong")
    link, browser = give(staff, ann.user), Client()
    assert "Gave a link that resets the password." in staff.get("/moderation").text
    assert "Staff have made a link that resets your password." in ann.get("/games").text
    assert link.rpartition("/")[2] not in str(list(SignInLink.objects.values()))

    assert ">ann<" in browser.get(link).text
    assert "too short" in browser.post(link, {"password1": "x", "password2": "x"}).text
    assert signed_in_as(browser) is None
    assert (resets(link), resets(link), signed_in_as(ann)) == ("ann", None, None)
    assert sign_in(browser, "ann", NEW_PASSWORD).status_code == 302
    assert "Staff have made a link" in browser.get("/games").text


def test_a_link_ends_after_a_day_a_newer_link_an_undo_or_a_ban(clock, staff, ann):
    expired = give(staff, ann.user)
    clock("2026-03-05 12:00:01")
    assert resets(expired) is None

    replaced, withdrawn = give(staff, ann.user), give(staff, ann.user)
    newer, older = Decision.objects.order_by("-pk")[:2]
    assert resets(replaced) is None
    assert "no longer works" in staff.press(f"decisions/{older.pk}/undo")
    assert "Withdrew the reset link." in staff.press(f"decisions/{newer.pk}/undo")
    assert resets(withdrawn) is None

    banned = give(staff, ann.user)
    staff.press(f"players/{ann.user.pk}/ban")
    assert (resets(banned), give(staff, ann.user)) == (None, None)


def test_never_for_an_account_with_more_rights(staff, moderator, ann, bob):
    allow(ann.user, "moderate")
    allow(bob.user, "view_user")
    for user in (staff.user, bob.user, moderator.user, new_guest().user):
        assert "Give a reset link" not in moderator.get(f"/moderation?player={user.pk}").text
        assert give(moderator, user) is None
    assert not Decision.objects.exists()
    assert "Give a reset link" in moderator.get("/moderation?name=ann").text
    assert resets(give(moderator, ann.user)) == "ann"
    assert resets(give(staff, moderator.user)) == "Mod"


def test_rights_are_compared_again_when_the_link_is_used(moderator, ann, bob):
    promoted, other = give(moderator, ann.user), give(moderator, bob.user)
    allow(ann.user, "change_user")
    assert resets(promoted) is None
    User.objects.filter(pk=moderator.user.pk).update(is_staff=False)
    assert resets(other) is None


def test_a_player_cannot_give_one(ann, bob):
    assert ann.post(f"/moderation/players/{bob.user.pk}/reset-link").status_code == 403


@pytest.mark.parametrize("page", ["/moderation?name=ann", "/status", "/admin/accounts/user/"])
def test_staff_pages_ask_for_the_password_again_and_lead_back(ann, clock, page):
    User.objects.create_superuser("Host", password=PASSWORD)
    sign_in(host := Client(), "Host")
    clock("2026-03-04 12:14")
    assert host.get(page).status_code == 200
    clock("2026-03-04 12:16")
    asked = host.get(page).url
    assert "Confirm that it is you" in host.get(asked).text
    assert host.post(asked, {"password": "wrong"}).status_code == 200
    assert host.get(page).status_code == 302
    assert host.post(asked, {"password": PASSWORD}).url == page
    assert host.get(page).status_code == 200


def test_a_form_that_was_open_has_longer_and_then_changes_nothing(ann, bob, clock):
    User.objects.create_superuser("Host", password=PASSWORD)
    sign_in(host := Client(), "Host")
    clock("2026-03-04 12:29")
    host.post(f"/moderation/players/{ann.user.pk}/ban")
    clock("2026-03-04 12:31")
    for path, form in (
        (f"/moderation/players/{bob.user.pk}/ban", {}),
        ("/admin/accounts/user/", {"action": "ban", "_selected_action": bob.user.pk}),
    ):
        assert "Nothing has changed." in host.post(path, form, follow=True).text
    asked = host.post(f"/moderation/players/{bob.user.pk}/ban", {"next": "/moderation?name=bob"})
    assert asked.url.endswith("?next=%2Fmoderation%3Fname%3Dbob")
    host.post("/admin/login/", {"username": "Host", "password": PASSWORD})
    assert host.get("/admin/").status_code == 302
    assert User.objects.get(is_active=False) == ann.user
