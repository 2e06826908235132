"""The link that signs in another device."""

import logging
from datetime import timedelta
from urllib.parse import quote

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.accounts.links import LINKS_AN_HOUR
from games.accounts.models import ApiToken, SignInLink, User
from games.players.chores import forget_expired_links
from rouge_noir.server.logs import TextFormat
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    link_from,
    linked_to,
    own_data,
    sign_up,
    signed_in_as,
)
from tests.support.guests import new_guest

pytestmark = pytest.mark.django_db
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def lets_in(link):
    (browser := Client()).post(link)
    return signed_in_as(browser)


def after(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def test_a_link_works_once(owner):
    link = link_from(owner)
    assert (lets_in(link), lets_in(link), signed_in_as(owner)) == ("Ann", None, "Ann")
    assert "has been used already" in Client().get(link).text


def test_a_preview_lets_nobody_in_and_uses_nothing_up(owner):
    link, previewer = link_from(owner), Client(enforce_csrf_checks=True)
    assert "Sign in as Ann?" in previewer.get(link).text
    assert (previewer.head(link).status_code, previewer.post(link).status_code) == (200, 403)
    assert signed_in_as(previewer) is None
    previewer.post(link, {"csrfmiddlewaretoken": previewer.cookies["rouge_noir_csrf"].value})
    assert signed_in_as(previewer) == "Ann"


def test_a_link_lasts_ten_minutes_and_is_then_forgotten(owner):
    first, second = link_from(owner), link_from(owner)
    with after(minutes=9, seconds=55):
        forget_expired_links()
        assert lets_in(first) == "Ann"
    with after(minutes=10):
        assert lets_in(second) is None
        forget_expired_links()
    assert not SignInLink.objects.exists()


def test_a_banned_players_link_lets_nobody_in_even_once_the_ban_is_lifted(ann, owner):
    link = link_from(owner)
    for ann.is_active in (False, True):
        ann.save(update_fields=["is_active"])
        assert "Ann" not in Client().get(link).text
        assert lets_in(link) is None


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/accounts/logout/", {}),
        ("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW}),
        ("/account/delete", {"name": "Ann", "password": PASSWORD}),
    ],
)
def test_a_link_ends_with_the_sign_in_that_made_it(owner, path, form):
    link = link_from(owner)
    assert owner.post(path, form).status_code == 302
    assert Client().post(link).status_code == 404


def test_opening_it_on_the_same_device_uses_nothing_up(owner):
    link = link_from(owner)
    assert "signed in already" in owner.get(link).text
    owner.post(link)
    assert lets_in(link) == "Ann"


@pytest.mark.parametrize("copied", ["{}.", "{})", "  {}\n", "Look: {} ok?", "<{}>"])
def test_a_link_can_be_pasted_as_people_copy_it(owner, client, copied):
    pasted = client.post("/accounts/link/", {"link": copied.format(link_from(owner).upper())})
    assert lets_in(pasted.url + ").") == "Ann"
    assert "not a whole sign-in link" in client.post("/accounts/link/", {"link": "x/link/1"}).text


def test_only_a_signed_in_browser_can_make_one_and_only_so_often(ann, owner, client):
    token = {"Authorization": f"Bearer {ApiToken.issue(ann)}"}
    assert client.post("/api/v1/sign-in-links").status_code == 401
    assert client.post("/api/v1/sign-in-links", headers=token).status_code == 403
    answers = [owner.post("/api/v1/sign-in-links") for _ in range(LINKS_AN_HOUR + 1)]
    assert [answer.status_code for answer in answers] == [200] * LINKS_AN_HOUR + [429]
    assert owner.post("/account/link").status_code == 429


def test_the_key_is_not_stored_logged_cached_or_referred(owner, client):
    link = link_from(owner)
    key, page = link.rpartition("/")[2], client.get(link)
    assert page["Referrer-Policy"] == "strict-origin"
    assert "no-store" in page["Cache-Control"]
    assert own_data(owner)["account"]["sign_in_links"][0]["from_staff"] is False
    assert key not in str([*SignInLink.objects.values(), *Session.objects.values()])
    assert f"?next={quote(link.removeprefix('http://testserver'))}" not in page.text
    assert key not in TextFormat().format(logging.makeLogRecord({"msg": f"Error: {link}"}))


def test_it_gives_no_power_over_the_password_or_the_staff_pages(ann, owner):
    User.objects.update(is_staff=True, is_superuser=True)
    owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
    phone = linked_to(owner)
    for path in ("/accounts/password/change/", "/accounts/password/set/"):
        phone.post(path, NEW)
    phone.post(f"/admin/accounts/user/{ann.pk}/password/", {**NEW, "usable_password": "true"})
    phone.post("/account", {"label": "a way to stay"})
    assert User.objects.get().check_password(PASSWORD)
    assert not ApiToken.objects.exists()
    for page in (
        "/accounts/email/",
        "/accounts/passkeys/add/",
        "/moderation",
        "/status",
        "/admin/",
    ):
        assert phone.get(page).url.startswith("/accounts/reauthenticate/")


def test_a_strangers_link_cannot_take_a_guests_games(owner):
    guest = new_guest("Otter")
    game = guest.post("/api/v1/games", {}, content_type="application/json").json()["id"]
    link = link_from(owner)
    assert "keeps its games" in guest.get(link).text
    assert (guest.post(link).url, signed_in_as(guest)) == ("/", "Ann")
    assert guest.post("/account/guest").url.startswith("/accounts/reauthenticate/")
    guest.post("/accounts/logout/")
    assert (signed_in_as(guest), guest.user.games.get().pk) == ("Otter", game)


def test_a_member_who_knows_the_password_can_bring_the_guest_along(ann, owner):
    guest = new_guest("Otter")
    guest.post("/api/v1/games", {}, content_type="application/json")
    for browser, chosen in ((guest, {"felt": "blue", "dim": True}), (owner, {"felt": "wine"})):
        browser.patch("/api/v1/settings", chosen, content_type="application/json")
    guest.post(link_from(owner))
    guest.post("/accounts/reauthenticate/", {"password": PASSWORD})
    guest.post("/account/guest")
    assert ann.games.count() == 1
    assert owner.get("/api/v1/settings").json()["settings"] == {"felt": "wine", "dim": True}


def test_links_to_other_guests_push_no_guest_out_of_its_browser(owner):
    browser = new_guest("Otter")
    for stranger in (new_guest("Fox"), new_guest("Hare"), owner):
        browser.post(link_from(stranger))
    for name in ("Ann", "Hare", "Fox"):
        assert signed_in_as(browser) == name
        browser.post("/accounts/logout/")
    assert signed_in_as(browser) == "Otter"


def test_a_guest_comes_back_when_the_linked_account_is_banned(owner):
    browser = new_guest("Otter")
    browser.post(link_from(owner))
    User.objects.filter(username="Ann").update(is_active=False)
    assert [signed_in_as(browser) for _ in range(2)] == ["Otter", "Otter"]


def test_a_guest_is_deleted_only_when_its_last_device_signs_out():
    phone = linked_to(laptop := new_guest("Otter"))
    assert "stays signed in on" in laptop.get("/accounts/logout/").text
    laptop.post("/accounts/logout/")
    assert (signed_in_as(laptop), signed_in_as(phone)) == (None, "Otter")
    assert "lost for good" in phone.get("/accounts/logout/").text
    phone.post("/accounts/logout/")
    assert not User.objects.exists()


def test_two_sign_out_pages_cannot_delete_a_guest_between_them():
    phone = linked_to(laptop := new_guest("Otter"))
    for browser in (laptop, phone):
        assert 'name="elsewhere"' in browser.get("/accounts/logout/").text
    laptop.post("/accounts/logout/", {"elsewhere": ""})
    assert "lost for good" in phone.post("/accounts/logout/", {"elsewhere": ""}, follow=True).text
    assert signed_in_as(phone) == "Otter"


def test_a_guest_that_waits_behind_another_is_mentioned_and_can_be_brought_along():
    app = new_guest("Otter")
    assert "is still in this browser" not in app.get("/account").text
    app.post(link_from(new_guest("Fox")))
    assert "you can bring its games along" in app.get("/account").text
    sign_up(app, "Fox")
    assert "Are you Otter?" in app.get("/account/guest").text


def test_the_browser_that_made_a_guest_keeps_it_without_cutting_off_its_other_devices():
    phone = linked_to(laptop := new_guest("Otter"))
    assert "will have to sign in again" not in laptop.get("/accounts/signup/").text
    sign_up(laptop, "Olga")
    assert (signed_in_as(laptop), signed_in_as(phone)) == ("Olga", "Olga")
    assert phone.get("/accounts/passkeys/add/").url.startswith("/accounts/reauthenticate/")


def test_keeping_a_guest_that_came_by_link_shuts_out_whoever_else_held_it():
    phone = linked_to(stranger := new_guest("Otter"))
    link = link_from(stranger)
    assert "other devices will have to sign in again" in phone.get("/accounts/signup/").text
    sign_up(phone, "Otter")
    assert (signed_in_as(phone), signed_in_as(stranger), lets_in(link)) == ("Otter", None, None)
