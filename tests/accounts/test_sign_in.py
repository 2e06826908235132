import datetime

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.accounts import limits
from tests.support.accounts import NEW_PASSWORD, PASSWORD, sign_in, signed_in_as

ALLOWED = limits.GUESSES_AT_A_NAME_FROM_ONE_ADDRESS


def at(number):
    return Client(REMOTE_ADDR=f"192.0.2.{number}")


def guess(client, times, name="Ann"):
    return {sign_in(client, name, "wrong").status_code for _ in range(times)}


@pytest.mark.parametrize("typed", ["Ann", "ann", " ANN "])
def test_a_name_signs_in_whatever_its_case(client, ann, typed):
    assert sign_in(client, typed, next="/races/abc").url == "/races/abc"
    assert signed_in_as(client) == "Ann"


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("Ann", "wrong", "That name and password do not match."),
        ("nobody", PASSWORD, "That name and password do not match."),
        ("Ànn", PASSWORD, "That name and password do not match."),
        ("marguerite.de.valois@mail.example.org", PASSWORD, "not your email address"),
    ],
)
def test_a_failure_is_explained(client, ann, name, password, reason):
    assert reason in sign_in(client, name, password).text
    assert signed_in_as(client) is None


def test_a_shared_computer_can_forget_the_player(ann):
    staying, leaving = Client(), Client()
    sign_in(staying, "Ann", remember="on")
    sign_in(leaving, "Ann")
    assert not staying.session.get_expire_at_browser_close()
    assert leaving.session.get_expire_at_browser_close()


def test_only_the_right_password_learns_of_a_ban(client, ann):
    ann.is_active = False
    ann.save()
    assert "do not match" in sign_in(client, "ann", "wrong").text
    assert "This account is banned" in client.get(sign_in(client, "ann").url).text
    assert signed_in_as(client) is None


def test_signing_out_needs_a_post(owner):
    owner.get("/accounts/logout/")
    assert signed_in_as(owner) == "Ann"
    owner.post("/accounts/logout/")
    assert signed_in_as(owner) is None


def test_a_new_password_needs_the_old_one_and_signs_out_other_devices(owner, client):
    sign_in(client, "Ann")
    change = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    refused = owner.post("/accounts/password/change/", {**change, "oldpassword": "wrong"})
    assert "That is not your current password." in refused.text
    owner.post("/accounts/password/change/", {**change, "oldpassword": PASSWORD})
    assert (signed_in_as(owner), signed_in_as(client)) == ("Ann", None)
    assert sign_in(client, "Ann", NEW_PASSWORD).status_code == 302


def test_guessing_stops_even_the_right_password_for_a_while(client, ann):
    assert guess(client, ALLOWED) == {200}
    refused = sign_in(Client(headers={"Host": "other.test"}), "aNN")
    assert refused.status_code == 429
    assert "Too many wrong passwords. Try again in 15 minutes." in refused.text
    with time_machine.travel(timezone.now() + datetime.timedelta(seconds=limits.GUESS_SECONDS + 1)):
        assert sign_in(client, "Ann").status_code == 302


def test_one_stranger_cannot_lock_a_player_out(ann):
    guess(at(1), limits.GUESSES_AT_A_NAME + 1)
    assert sign_in(at(2), "Ann").status_code == 302


def test_guesses_from_many_addresses_add_up(ann):
    for number in range(limits.GUESSES_AT_A_NAME // ALLOWED):
        assert guess(at(number), ALLOWED) == {200}
    assert guess(at(99), 1) == {429}


def test_guesses_at_many_names_add_up(client, db, settings):
    settings.WRONG_PASSWORDS_PER_ADDRESS = 2
    assert [guess(client, 1, name) for name in "abc"] == [{200}, {200}, {429}]


def test_right_passwords_are_not_guesses(ann):
    assert {sign_in(Client(), "Ann").status_code for _ in range(ALLOWED + 2)} == {302}


def test_the_limits_can_be_lifted(client, ann, settings):
    settings.RATE_LIMITS = False
    assert guess(client, ALLOWED + 2) == {200}


@pytest.mark.parametrize(
    "target", ["//[x", "http://[x", "https://a\u2100b/", "//elsewhere.example/"]
)
def test_an_address_to_go_on_to_that_is_not_ours_is_ignored(client, owner, target):
    for page in ("login", "signup", "password/reset"):
        assert client.get(f"/accounts/{page}/", {"next": target}).status_code == 200
    for page in ("logout", "password/change", "reauthenticate"):
        assert owner.get(f"/accounts/{page}/", {"next": target}).status_code == 200
    assert client.get("/admin/login/", {"next": target}).status_code == 302
    assert sign_in(client, "Ann", next=target).url == "/"
