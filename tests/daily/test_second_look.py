"""A browser gets one ranked try at a deal, whatever names it takes."""

import pytest
from django.test import Client

from games.accounts.models import User
from games.contests.audit import differences
from games.play.loading import load
from games.play.models import Game
from tests.support.accounts import PASSWORD, sign_in, sign_in_and_bring_guest, sign_up
from tests.support.deals import stock_deal
from tests.support.guests import ask_to_be_guest
from tests.support.play import act

DAY = "/daily/2026-03-04"
WARNING = "This browser has already seen this deal"


@pytest.fixture
def line(clock):
    return stock_deal().solution.split()


def attempt(browser, *actions):
    """Returns its summary as it was before the cards were shown."""
    summary = browser.post("/api/v1/daily/attempt").json()
    load(summary["id"], None, Game.objects.get(pk=summary["id"]).player_id)
    if actions:
        act(summary["id"], *actions)
    return summary


def ranked():
    assert [fault for game in Game.objects.all() for fault in differences(game)] == []
    tables = [Client().get(f"/api/v1/daily/leaderboard?period={each}") for each in ("", "all")]
    day, ever = ([row["player"] for row in table.json()["entries"]] for table in tables)
    assert sorted(day) == sorted(ever)
    return [name for name in day if not name.startswith("deleted")]


def sign_out(browser):
    browser.post("/accounts/logout/")


def as_a_guest_who_signs_out(browser):
    ask_to_be_guest(browser, "Otter")
    attempt(browser, "deal")
    sign_out(browser)


def as_a_guest_who_stays(browser):
    ask_to_be_guest(browser, "Heron")
    attempt(browser, "deal")


def as_a_member_who_is_deleted(browser):
    sign_up(browser, "Otter")
    attempt(browser, "deal")
    browser.post("/account/delete", {"name": "Otter", "password": PASSWORD})


@pytest.mark.parametrize(
    "rehearse", [as_a_guest_who_signs_out, as_a_guest_who_stays, as_a_member_who_is_deleted]
)
def test_a_member_who_comes_later_is_warned_and_has_no_rank(client, line, rehearse):
    User.objects.create_user("Ann", password=PASSWORD)
    rehearse(client)
    sign_in(client, "Ann")
    assert WARNING in client.get("/daily").text
    assert client.get("/api/v1/daily").json()["second_look"]
    assert attempt(client, *line)["second_look"]
    result = client.get("/api/v1/daily").json()["attempt"]
    assert (result["won"], result["place"], ranked()) == (True, None, [])
    profile = client.get("/api/v1/players/Ann").json()
    assert (profile["statistics"]["wins"], profile["statistics"]["unaided_wins"]) == (1, 0)
    assert (profile["streak"]["current"], profile["best_dailies"]) == (1, [])
    assert "not ranked" in client.get("/").text


def test_a_new_guest_is_warned_and_keeping_the_account_gives_no_rank(client, line):
    as_a_guest_who_signs_out(client)
    assert WARNING in client.get("/daily").text
    ask_to_be_guest(client, "Otter")
    attempt(client, *line)
    assert client.get("/api/v1/daily").json()["attempt"]["would_place"] is None
    assert "join the table" not in client.get("/daily").text
    sign_up(client, "Otter")
    assert ranked() == []


def test_two_members_who_share_a_tablet_both_stay_ranked(client, line):
    for name in ("Ann", "Bob"):
        sign_up(client, name)
        assert WARNING not in client.get("/daily").text
        attempt(client, "deal", "resign")
        sign_out(client)
    assert ranked() == ["Ann", "Bob"]
    assert "A member who signs in here is still ranked." in client.get("/daily").text


def test_a_guests_own_first_try_is_ranked_in_their_account(client, line):
    User.objects.create_user("Ann", password=PASSWORD)
    ask_to_be_guest(client, "Otter")
    game = attempt(client, "deal")["id"]
    sign_in_and_bring_guest(client, "Ann")
    assert client.get(f"{DAY}/play").status_code == 200
    act(game, "resign")
    assert ranked() == ["Ann"]


def test_a_guest_who_was_never_shown_the_cards_costs_nobody_a_rank(client, line):
    ask_to_be_guest(client, "Otter")
    client.post("/api/v1/daily/attempt")
    sign_out(client)
    sign_up(client, "Ann")
    attempt(client, "resign")
    assert ranked() == ["Ann"]


def test_a_page_that_gave_no_warning_starts_nothing(client, line):
    as_a_guest_who_signs_out(client)
    sign_up(client, "Ann")
    assert client.post(f"{DAY}/start").url == DAY
    assert not Game.objects.filter(player__username="Ann").exists()
    assert client.post(f"{DAY}/start", {"second_look": ""}).url == f"{DAY}/play"


@pytest.mark.parametrize(("goes_on", "table"), [(True, []), (False, ["Ann"])])
def test_an_open_attempt_cannot_go_on_ranked_after_a_rehearsal(client, line, goes_on, table):
    sign_up(client, "Ann")
    game = attempt(client, "deal")["id"]
    sign_out(client)
    as_a_guest_who_signs_out(client)
    sign_in(client, "Ann")
    assert "If you go on here" in client.get(f"{DAY}/play", follow=True).text
    if goes_on:
        assert client.post(f"{DAY}/start", {"second_look": ""}, follow=True).context["game"]
    act(game, "close")
    assert ranked() == table


def test_a_second_device_has_seen_the_deal_too_but_one_that_only_signed_in_has_not(line):
    phone, laptop, library = Client(), Client(), Client()
    sign_up(phone, "Ann")
    attempt(phone, "deal")
    for browser in (laptop, library):
        sign_in(browser, "Ann")
    laptop.get(f"{DAY}/play")
    for browser in (laptop, library):
        sign_out(browser)
    assert [WARNING in each.get("/daily").text for each in (laptop, library)] == [True, False]


def test_the_next_day_is_a_first_look_again(client, line, clock):
    as_a_guest_who_signs_out(client)
    stock_deal(1)
    clock("2026-03-05 12:00")
    sign_up(client, "Ann")
    assert not attempt(client)["second_look"]
