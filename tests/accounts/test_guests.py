"""Taking a nickname."""

import pytest
import time_machine
from django.conf import settings
from django.test import Client
from django.utils import timezone, translation

from games.accounts.models import ApiToken, User
from games.accounts.names import is_reserved, name_key
from games.accounts.naming import plain_nicknames, suggest_nickname
from tests.support.accounts import sign_in, sign_up, signed_in_as
from tests.support.guests import ask_to_be_guest, new_guest

pytestmark = pytest.mark.django_db


def strict_browser(secret=None):
    client = Client(enforce_csrf_checks=True)
    if secret:
        client.cookies["rouge_noir_csrf"] = secret
    else:
        client.get("/api/v1/guests/nickname")
    client.defaults["HTTP_X_CSRFTOKEN"] = client.cookies["rouge_noir_csrf"].value
    return client


def test_a_nickname_signs_the_browser_in():
    client = strict_browser()
    assert ask_to_be_guest(client, "  Zoë  d’Arc ").json() == {"name": "Zoë d'Arc"}
    assert signed_in_as(client) == "Zoë d'Arc"
    guest = User.objects.get()
    assert (guest.kind, guest.has_usable_password()) == ("guest", False)
    assert sign_in(Client(), "Zoë d'Arc", guest.password).status_code == 200


def test_it_needs_the_csrf_token_and_no_api_token(ann):
    assert ask_to_be_guest(Client(enforce_csrf_checks=True), "Otter").status_code == 403
    bearer = {"Authorization": f"Bearer {ApiToken.issue(ann)}"}
    assert ask_to_be_guest(Client(), "Otter", headers=bearer).status_code == 403
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "status", "reason"),
    [
        (" ", 422, "Choose a nickname"),
        ("x" * 31, 422, "at most 30"),
        ("<b>", 422, "can have letters"),
        ("a\x00b", 422, "ull character"),
        ("Computer 3", 422, "reserved"),
        ("guest", 422, "reserved"),
        ("aNN", 409, "taken"),
    ],
)
def test_the_rules_for_names_hold(ann, client, name, status, reason):
    answer = ask_to_be_guest(client, name)
    assert answer.status_code == status
    assert reason in answer.json()["detail"]
    assert User.objects.count() == 1


def test_asking_again_changes_nothing(owner):
    guest = strict_browser()
    for name in ("Otter", "Heron"):
        assert ask_to_be_guest(guest, name).json() == {"name": "Otter"}
    assert ask_to_be_guest(owner, "Heron").json() == {"name": "Ann"}
    assert (signed_in_as(guest), signed_in_as(owner), User.objects.count()) == ("Otter", "Ann", 2)


def test_a_request_sent_twice_makes_one_guest():
    first = strict_browser()
    secret = first.cookies["rouge_noir_csrf"].value
    ask_to_be_guest(first, "Otter")
    again = strict_browser(secret)
    assert ask_to_be_guest(again, "Otter").status_code == 200
    assert (signed_in_as(again), User.objects.count()) == ("Otter", 1)
    assert ask_to_be_guest(strict_browser(), "Otter").status_code == 409
    with time_machine.travel(timezone.now().timestamp() + 180):
        assert ask_to_be_guest(strict_browser(secret), "Otter").status_code == 409


def test_guests_and_accounts_share_the_limit_on_sign_ups(settings):
    settings.RATE_LIMITS, settings.SIGN_UPS_PER_HOUR = True, 2
    new_guest("Otter")
    assert ask_to_be_guest(Client(), "Otter").status_code == 409
    assert sign_up(Client(), "Ann").status_code == 302
    assert ask_to_be_guest(Client(), "Heron").status_code == 429


def test_a_host_can_turn_guests_off(settings, client):
    settings.GUESTS = False
    assert "Sign up" in ask_to_be_guest(client, "Otter").json()["detail"]
    assert client.get("/api/v1/guests/nickname").status_code == 403
    assert not User.objects.exists()


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_offered_nickname_obeys_the_rules(language):
    with translation.override(language):
        names = plain_nicknames()
    assert len(set(map(name_key, names))) == 500
    for name in names:
        User._meta.get_field("username").run_validators(f"{name} 9999")
        assert not is_reserved(name)


def test_the_offer_is_in_the_readers_language(client):
    offer = client.get("/api/v1/guests/nickname", headers={"Accept-Language": "fr"}).json()
    assert offer["name"] not in plain_nicknames()
    with translation.override("fr"):
        assert offer["name"] in plain_nicknames()


def test_the_offer_is_free_even_when_every_plain_one_is_taken():
    User.objects.bulk_create(User(username=name) for name in plain_nicknames())
    name = suggest_nickname()
    assert not User.objects.is_taken(name)
    assert name.rpartition(" ")[0] in plain_nicknames()
