"""A player with a week's streak and no way back in is told so, once."""

import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator

from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest
from tests.support.passkeys import stored_passkey

pytestmark = pytest.mark.django_db


def play(user, days):
    for days_ago in range(days, 0, -1):
        post_result(hold_challenge(days_ago), user, 0)
    hold_challenge()


def warning(client, page="/daily", **headers):
    found = re.search(r'id="lockout".*?</div>', client.get(page, headers=headers).text, re.S)
    return found and found[0]


def test_six_days_are_not_a_week(ann, owner, client):
    play(ann, 6)
    assert (warning(owner), warning(client)) == (None, None)
    post_result(hold_challenge(), ann, 0)
    assert "streak of 7 days" in warning(owner, "/")
    assert (warning(owner), warning(owner, "/")) == (None, None)


@pytest.mark.parametrize(
    ("host", "sends_mail", "button"),
    [
        ("localhost", True, "Add a passkey"),
        ("cardroom.lan", True, "Add email"),
        ("cardroom.lan", False, "Sign in on another device"),
    ],
)
def test_its_one_button_is_one_that_works_here(ann, owner, settings, host, sends_mail, button):
    settings.SENDS_MAIL = sends_mail
    EmailAddress.objects.create(user=ann, email="ann@example.org", verified=not sends_mail)
    play(ann, 7)
    assert re.findall(r'class="button[^>]*>([^<]*)', warning(owner, Host=host)) == [button]


@pytest.mark.parametrize(
    ("by_invitation", "button"), [(False, "Keep my account"), (True, "Sign in on another device")]
)
def test_a_guest_is_offered_to_keep_the_account_if_it_can(settings, by_invitation, button):
    guest, settings.INVITATION_ONLY = new_guest(), by_invitation
    play(guest.user, 7)
    assert button in warning(guest)
    assert warning(guest) is None


@pytest.mark.parametrize("way_back", ["passkey", "email"])
def test_a_player_with_a_way_back_is_left_in_peace(ann, owner, settings, way_back):
    settings.SENDS_MAIL = True
    if way_back == "passkey":
        Authenticator.objects.create(user=ann, type="webauthn", data=stored_passkey())
    else:
        EmailAddress.objects.create(user=ann, email="ann@example.org", verified=True)
    play(ann, 7)
    assert warning(owner) is None
