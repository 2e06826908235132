"""Thirty players behind one router, within one minute, on the default limits."""

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.accounts.quotas import Asker
from tests.support.accounts import PASSWORD, sign_in, sign_up
from tests.support.coach import staff_the_queues
from tests.support.guests import ask_to_be_guest

CLUB = 30


@pytest.fixture
def club(db, settings):
    """Each has mistyped a nickname, and then taken the one offered."""
    assert settings.RATE_LIMITS
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    with time_machine.travel(timezone.now(), tick=False):
        members = [Client() for _ in range(CLUB)]
        for member in members:
            assert ask_to_be_guest(member, "<3").status_code == 422
            member.name = member.get("/api/v1/guests/nickname").json()["name"]
            assert ask_to_be_guest(member, member.name).status_code == 200
        yield members


def test_all_keep_their_accounts_get_mail_and_sign_in_again(club, settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    for index, member in enumerate(club):
        assert sign_up(member, member.name, "short").status_code == 200
        assert sign_up(member, member.name, email=f"m{index}@example.org").status_code == 302
        phone = Client()
        assert ask_to_be_guest(phone, f"Phone {index}").status_code == 200
        assert sign_in(phone, member.name, "mistyped").status_code == 200
        assert sign_in(phone, member.name, PASSWORD).status_code == 302
    assert len(mailoutbox) == User.objects.filter(kind="person").count() == CLUB


def test_all_ask_the_coach_at_once_and_have_their_full_share(club, settings):
    staff_the_queues()
    for deal, member in enumerate(club, 1):
        asked = member.post("/api/v1/coach/review", {"deal": deal}, content_type="application/json")
        assert asked.status_code == 200
    for user in User.objects.all():
        for _ in range(5):
            Asker(user.pk, "192.0.2.1").spend("winnable deals", 5)


def test_all_have_three_live_pages_before_and_after_taking_a_nickname(new_site):
    site = new_site(ROUGE_NOIR_RATE_LIMITS="on")
    for _ in range(CLUB):
        browser = site.visitor()
        offer = browser.get("/api/v1/guests/nickname").json()
        csrf = {"X-CSRFToken": browser.cookies["rouge_noir_csrf"]}
        browser.post("/api/v1/guests", json=offer, headers=csrf).raise_for_status()
        cookie = f"rouge_noir_session={browser.cookies['rouge_noir_session']}"
        for headers in ({}, {"Cookie": cookie, "Origin": site.url}) * 3:
            socket = browser.socket("/ws/v1/leaderboards/all", **headers)
            assert socket.receive()["type"] == "leaderboard"
