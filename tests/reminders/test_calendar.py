"""The calendar, read as an app reads it: with no cookie, and by its own time zone rules."""

import io
import json
import logging
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from dateutil import tz
from dateutil.rrule import rrulestr
from django.test import Client
from icalendar import Calendar

from games.accounts.models import User
from games.moderation import decisions
from games.players.deletion import delete_account
from games.reminders.models import Reminder
from games.tournaments.models import Tournament
from rouge_noir.server.logs import JsonFormat, TextFormat
from tests.support.accounts import PASSWORD, sign_in
from tests.support.clubs import Person, club_of
from tests.support.deals import stock_deal
from tests.support.guests import new_guest


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel(datetime(2026, 3, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def ann():
    return Person("annabel")


def subscribe(player, at="18:30", zone="Europe/Paris", **more):
    page = player.post("/reminder", {"at": at, "time_zone": zone}, follow=True, **more)
    assert f'href="{page.context["url"].replace("http:", "webcal:")}"' in page.text
    return page.context["url"]


def fetch(url):
    answer = Client().get(url)
    assert (answer.status_code, answer["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    assert not answer.cookies
    assert "no-store" in answer["Cache-Control"]
    return Calendar.from_ical(answer.content)


def reminders_in(calendar):
    """Each moment in UTC, by the file's own VTIMEZONE and not this machine's rules."""
    daily = calendar.events[0]
    start = daily.start
    if name := daily["dtstart"].params.get("TZID"):
        rules = io.StringIO(calendar.timezones[0].to_ical().decode())
        start = start.replace(tzinfo=tz.tzical(rules).get(name))
    moments = rrulestr(daily["rrule"].to_ical().decode(), dtstart=start)
    return [f"{each.astimezone(UTC):%m-%d %H:%M}" for each in moments]


def tournaments_in(url):
    return {event.uid: (event.start, event.end) for event in fetch(url).events[1:]}


def moment(text):
    return datetime.fromisoformat(f"2026-{text}Z")


@pytest.mark.parametrize(
    ("zone", "expected"),
    [
        ("Europe/Paris", {"03-04 17:30", "03-28 17:30", "03-29 16:30"}),
        ("America/Los_Angeles", {"03-08 02:30", "03-09 01:30"}),
        ("Australia/Lord_Howe", {"04-04 07:30", "04-05 08:00"}),
        ("Asia/Calcutta", {"03-04 13:00", "04-05 13:00"}),
        ("UTC", {"03-04 18:30", "04-05 18:30"}),
    ],
)
def test_the_reminder_keeps_its_hour_through_daylight_saving(ann, zone, expected):
    assert expected <= set(reminders_in(fetch(subscribe(ann, zone=zone))))


def test_it_rings_and_leads_to_the_daily(ann):
    [daily] = fetch(subscribe(ann)).events
    [alarm] = daily.walk("VALARM")
    assert (alarm["action"], alarm.TRIGGER) == ("DISPLAY", timedelta())
    assert daily["url"] == daily["description"] == "http://testserver/daily"


def test_a_copy_runs_out_but_a_subscription_goes_on(ann, clock):
    url = subscribe(ann)
    assert reminders_in(fetch(url))[-1] == "04-07 16:30"
    clock.move_to(moment("10-20 12:00"))
    assert {"10-24 16:30", "10-25 17:30"} <= set(reminders_in(fetch(url)))


def test_a_new_hour_reaches_the_same_address_and_event(ann):
    url = subscribe(ann)
    uid = fetch(url).events[0].uid
    assert subscribe(ann, "07:05", "Asia/Tokyo") == url
    assert (fetch(url).events[0].uid, reminders_in(fetch(url))[1]) == (uid, "03-03 22:05")


@pytest.mark.parametrize(
    ("at", "zone"),
    [
        ("25:00", "UTC"),
        ("", "UTC"),
        ("18:00", "Mars/Olympus"),
        ("18:00", "../UTC"),
        ("18:00", "\0"),
    ],
)
def test_a_bad_hour_or_zone_is_refused_on_the_form(ann, at, zone):
    assert "field-error" in ann.post("/reminder", {"at": at, "time_zone": zone}).text
    assert not Reminder.objects.exists()


def test_a_visitor_is_asked_to_sign_in(client):
    assert client.get("/reminder").url == "/accounts/login/?next=/reminder"


def test_it_is_in_the_players_language(ann):
    url = subscribe(ann, headers={"Accept-Language": "fr"})
    assert fetch(url).events[0].summary.startswith("Défi du jour")
    ann.post("/language", {"language": "de"})
    assert fetch(url).events[0].summary.startswith("Tagesspiel")


def test_a_clubs_tournament_follows_each_change(ann):
    host = Person("host")
    club, url = club_of(host, ann), subscribe(ann)
    plan = {"club": club.pk, "rounds": 3, "minutes": 10, "break_minutes": 5}
    first, second, third = (
        host.do("/tournaments", name="Cup", starts_at="2026-03-06T19:00Z", **plan)["id"]
        for _ in range(3)
    )
    uid = f"{first}-1@testserver"
    assert tournaments_in(url)[uid] == (moment("03-06 19:00"), moment("03-06 19:40"))

    host.do(f"/tournaments/{first}/schedule", starts_at="2026-03-07T20:00Z")
    host.do(f"/tournaments/{second}/finish")
    ann.do(f"/tournaments/{third}/join")
    stock_deal()
    host.do(f"/tournaments/{third}/join")
    host.do(f"/tournaments/{third}/start-round")
    assert f"{third}-1@testserver" in tournaments_in(url)
    ann.do(f"/tournaments/{third}/leave")
    assert tournaments_in(url) == {uid: (moment("03-07 20:00"), moment("03-07 20:40"))}

    ann.do(f"/clubs/{club.pk}/leave")
    assert tournaments_in(url) == {}


def test_an_open_round_lasts_until_its_deadline_and_stays_once_it_starts(ann):
    stock_deal()
    times = {"starts_at": "2026-03-06T19:00Z", "deadline": "2026-03-09T19:00Z"}
    made = ann.do("/tournaments", name="Cup", club=club_of(ann).pk, pace="open", **times)["id"]
    url, uid = subscribe(ann), f"{made}-1@testserver"
    assert tournaments_in(url)[uid] == (moment("03-06 19:00"), moment("03-09 19:00"))
    ann.do(f"/tournaments/{made}/join")
    ann.do(f"/tournaments/{made}/start-round")
    start, end = tournaments_in(url)[uid]
    assert (start.date(), end) == (moment("03-04 12:00").date(), moment("03-09 19:00"))


@pytest.mark.parametrize(
    "name", ["Tea, cake; cards: \\o/", "Cup\nEND:VEVENT\nBEGIN:VEVENT", "Été ♥ 🂡" * 8]
)
def test_a_name_stays_text(ann, name):
    ann.do("/tournaments", name="Cup", club=club_of(ann).pk, starts_at="2026-03-06T19:00Z")
    Tournament.objects.update(name=name)
    assert [event.summary for event in fetch(subscribe(ann)).events[1:]] == [name]


def test_the_address_gives_away_nothing_else(ann):
    club, stranger = club_of(ann), Person("stranger")
    soon = {"starts_at": "2026-03-06T19:00Z"}
    ours = ann.do("/tournaments", name="Ours", club=club.pk, **soon)
    by_link = ann.do("/tournaments", name="By link", **soon)
    stranger.do("/tournaments", name="Theirs", club=club_of(stranger, listed=True).pk, **soon)
    url = subscribe(ann)
    text = Client().get(url).text.replace("\r\n ", "")
    for secret in ("annabel", club.name, club.invitation, ours["code"], by_link["id"], "Theirs"):
        assert secret not in text
    assert stranger.get(fetch(url).events[1]["url"]).status_code == 404


def test_an_address_can_be_replaced_or_stopped(ann):
    old, others = subscribe(ann), subscribe(Person("bob"))
    new = ann.post("/reminder/replace", follow=True).context["url"]
    assert (Client().get(old).status_code, Client().get(new).status_code) == (404, 200)
    for again in ("stop", "stop", "replace"):
        assert ann.post(f"/reminder/{again}", follow=True).context["url"] == ""
    assert (Client().get(new).status_code, Client().get(others).status_code) == (404, 200)


@pytest.mark.parametrize("key", ["x", "%00" * 14, "b" * 14])
def test_an_unknown_address_says_so(client, key):
    answer = client.get(f"/reminder/{key}.ics")
    assert (answer.status_code, "has stopped" in answer.text) == (404, True)


def test_it_ends_for_good_with_a_ban_or_deletion(ann):
    bob, staff = Person("bob"), User.objects.create_superuser("staff")
    urls = subscribe(ann), subscribe(bob)
    decisions.ban(staff, ann.user)
    delete_account(bob.user)
    assert [Client().get(url).status_code for url in urls] == [404, 404]
    assert not Reminder.objects.exists()


@pytest.mark.parametrize("has_own", [False, True])
def test_a_guests_reminder_comes_along_unless_the_account_has_one(has_own):
    member, guest = Person(user=User.objects.create_user("ann", password=PASSWORD)), new_guest()
    own, theirs = has_own and subscribe(member), subscribe(guest)
    page = guest.post(sign_in(guest, "ann").url, follow=True)
    assert ("so the guest’s has stopped" in page.text) == has_own
    assert member.get("/reminder").context["url"] == (own or theirs)
    assert Client().get(theirs).status_code == (404 if has_own else 200)


def test_the_download_has_the_reminder_but_not_its_address(ann):
    subscribe(ann)
    text = b"".join(ann.get("/account/data")).decode()
    expected = {"at": "18:30:00", "time_zone": "Europe/Paris", "language": "en-gb"}
    assert json.loads(text)["reminder"] == expected
    assert Reminder.objects.get().key not in text


@pytest.mark.parametrize("form", [TextFormat(), JsonFormat()])
def test_the_address_is_kept_out_of_the_log(ann, form):
    record = logging.makeLogRecord({"msg": f"Not Found: {subscribe(ann)}", "levelname": "INFO"})
    assert "/reminder/[hidden].ics" in form.format(record)
