"""How long a sign-in lasts, and the list of a player's devices."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from games.accounts.sessions import sessions_of
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    link_from,
    own_data,
    sign_in,
    signed_in_as,
)
from tests.support.guests import new_guest

pytestmark = pytest.mark.django_db
COOKIE = "rouge_noir_session"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


def device(user_agent="", **form):
    browser = Client(headers={"User-Agent": user_agent})
    sign_in(browser, "Ann", **({"remember": "on"} | form))
    return browser


def listed(browser):
    return browser.get("/account").context["devices"]


@pytest.mark.parametrize("who", ["Ann", "Otter"])
def test_a_sign_in_lasts_while_it_is_used_and_ends_after_90_days_away(ann, clock, who):
    browser = device() if who == "Ann" else new_guest(who)
    for _ in range(5):
        clock.shift(timedelta(minutes=59))
        assert COOKIE not in browser.get("/guide").cookies
        clock.shift(timedelta(days=89, hours=23, minutes=59))
        page = browser.get("/guide")
        assert timedelta(seconds=page.cookies[COOKIE]["max-age"]).days == 90
        assert "private" in page["Cache-Control"]
    assert signed_in_as(browser) == who
    clock.shift(timedelta(days=90, hours=1, minutes=1))
    assert signed_in_as(browser) is None


def test_a_sign_in_that_was_not_to_stay_still_ends_with_the_browser(ann, clock):
    browser = device(remember="")
    clock.shift(timedelta(hours=2))
    assert browser.get("/guide").cookies[COOKIE]["max-age"] == ""


def test_a_page_is_shown_even_if_the_visit_cannot_be_written(ann, clock):
    def full_disk(execute, sql, *rest):
        if not sql.lstrip().startswith("SELECT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    browser = device()
    clock.shift(timedelta(hours=2))
    with connection.execute_wrapper(full_disk):
        assert browser.get("/guide").context["user"] == ann


def test_devices_are_named_and_the_latest_is_first(ann, outsider, clock):
    phone = device(IPHONE)
    for user_agent in (FIREFOX, "<script>" + "x" * 5000):
        clock.shift(timedelta(days=1))
        last = device(user_agent)
    assert [each.name for each in listed(last)] == ["", "Firefox · Windows", "Mobile Safari · iOS"]
    assert "Unknown browser" in phone.get("/account").text
    assert [each.last_used.date() for each in listed(last)][1] == timezone.now().date()
    assert IPHONE in [each["user_agent"] for each in own_data(last)["account"]["devices"]]


def test_one_device_or_all_the_others_are_signed_out(ann, outsider):
    here, lost, third = device(), device(IPHONE), device(FIREFOX)
    [key], link = [each.key for each in listed(here) if "iOS" in each.name], link_from(lost)
    outsider.post("/account/devices/sign-out", {"device": key})
    assert signed_in_as(lost) == "Ann"
    for _ in range(2):
        here.post("/account/devices/sign-out", {"device": key})
        assert [signed_in_as(each) for each in (here, lost, third)] == ["Ann", None, "Ann"]
    assert Client().post(link).status_code == 404
    here.post("/account/devices/sign-out", {"device": "others"})
    assert [signed_in_as(each) for each in (here, third, outsider)] == ["Ann", None, "Bob"]


def test_a_sign_in_that_has_ended_is_not_listed(ann, clock):
    device(IPHONE)
    clock.shift(timedelta(days=91))
    here, _other = device(), device(FIREFOX)
    assert len(listed(here)) == 2
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    here.post("/accounts/password/change/", change)
    assert len(listed(here)) == 1


def test_a_sign_in_from_an_earlier_release_is_listed_and_named_at_its_next_visit(owner, clock):
    session = owner.session
    del session["user_agent"]
    session.save()
    assert [each.name for each in listed(owner)] == [""]
    clock.shift(timedelta(hours=2))
    owner.get("/guide", headers={"User-Agent": FIREFOX})
    assert [each.name for each in listed(owner)] == ["Firefox · Windows"]


def test_deleting_an_account_forgets_its_devices(ann):
    device(IPHONE)
    device().post("/account/delete", {"name": "Ann", "password": PASSWORD})
    assert not Session.objects.exists()


def test_they_are_found_without_reading_everyones_sessions(ann):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "session_account" in sessions_of(ann).explain()
