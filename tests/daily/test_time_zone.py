"""The host's time zone: daylight saving, and changing it on a running site."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.core.site_days import set_published
from games.daily.challenges import read_published_days
from games.daily.days import closing_of, start_of, today, yesterday
from games.daily.models import Attempt, Challenge
from games.play.models import Deal, Game
from tests.support.clock import clock_set_to
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal

HOUR = timedelta(hours=1)
LOS_ANGELES, FAR_EAST, FAR_WEST = "America/Los_Angeles", "Pacific/Kiritimati", "Etc/GMT+12"
CHANGES = [
    ("UTC", LOS_ANGELES),
    (LOS_ANGELES, "UTC"),
    ("UTC", "Europe/Paris"),
    ("UTC", "Asia/Kathmandu"),
    ("Pacific/Pago_Pago", "Pacific/Tarawa"),
    (FAR_WEST, FAR_EAST),
    (FAR_EAST, FAR_WEST),
]


@pytest.fixture
def start_in(settings, db):
    """Acts as a process that starts with this zone. Later tests inherit none of its days."""

    def start(zone):
        settings.DAY_ZONE = ZoneInfo(zone)
        read_published_days()

    yield start
    set_published([])


@pytest.fixture
def wait(clock, run_chores):
    def wait_for(length):
        clock((timezone.now() + length).isoformat())
        stock_deal()
        run_chores()
        read_published_days()

    return wait_for


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day", "opens", "hours"),
    [
        (LOS_ANGELES, "2026-03-08", "2026-03-08 08:00", 23),
        (LOS_ANGELES, "2026-11-01", "2026-11-01 07:00", 25),
        ("America/Havana", "2026-03-08", "2026-03-08 05:00", 23),  # it has no midnight
        ("America/Havana", "2026-11-01", "2026-11-01 04:00", 25),  # it has two
        ("America/Santiago", "2026-04-04", "2026-04-04 03:00", 25),  # midnight goes back to 23:00
        ("Antarctica/Troll", "2026-03-29", "2026-03-29 00:00", 22),
    ],
)
def test_a_day_follows_daylight_saving_and_its_grace_is_two_real_hours(
    start_in, clock, wait, client, zone, day, opens, hours
):
    start_in(zone)
    clock(opens)
    wait(-timedelta(seconds=1))
    before = client.get("/api/v1/daily").json()
    assert datetime.fromisoformat(before["ends_at"]) == utc(opens)
    wait(timedelta(seconds=1))
    now = client.get("/api/v1/daily").json()
    assert (now["day"], now["ends_at"][-1]) == (day, "Z")
    assert datetime.fromisoformat(now["ends_at"]) == utc(opens) + hours * HOUR
    for length, sealed in ((2 * HOUR - timedelta(seconds=1), False), (timedelta(seconds=1), True)):
        wait(length)
        assert client.get(f"/api/v1/daily/days/{before['day']}").json()["sealed"] == sealed


@pytest.mark.parametrize("flapping", [False, True], ids=["once", "two processes"])
@pytest.mark.parametrize(("old", "new"), CHANGES)
def test_a_change_of_zone_disturbs_no_day_no_attempt_and_no_streak(
    start_in, wait, ann, bob, old, new, flapping
):
    """Ann looks every five hours and leaves each attempt open. Bob plays every twenty."""
    start_in(old)
    told = {}
    for step in range(32):
        start_in(old if step < 6 or (flapping and step < 16 and step % 2) else new)
        wait(5 * HOUR)
        for player in (ann, bob)[: 1 + (step % 4 == 0)]:
            player.start()
        now, day = timezone.now(), ann.get("/api/v1/daily").json()
        terms = [day[each] for each in ("fingerprint", "ends_at", "closes_at")]
        assert told.setdefault(day["day"], terms) == terms
        assert day["day"] == max(told) == today().isoformat()
        assert (day["sealed"], day["attempt"]["finished"]) == (False, False)
        assert start_of(today() + timedelta(1)) == datetime.fromisoformat(day["ends_at"]) > now
        assert day["streak"]["current"] == len(told)
        for attempt in Attempt.objects.select_related("game", "challenge__deal"):
            is_over = attempt.challenge.closes_at <= now
            assert attempt.game.is_finished == attempt.challenge.is_sealed == is_over
            assert attempt.game.played_on == attempt.challenge_id

    for one, following in pairwise(Challenge.objects.order_by("day")):
        assert one.ends_at == following.opens_at
        assert one.closes_at == closing_of(one.day)
        assert following.ends_at - following.opens_at >= 22 * HOUR
    streak = bob.get("/api/v1/daily").json()["streak"]
    assert streak["current"] == streak["days_played"] >= len(told) - 1
    assert today() == timezone.now().astimezone(ZoneInfo(new)).date()
    set_published([])  # as a command starts
    call_command("audit")


def test_the_day_before_a_skipped_date_can_be_finished_and_made_up(start_in, clock, wait, ann, bob):
    start_in("UTC")
    wait(0 * HOUR)
    ann.start()
    start_in("Asia/Tokyo")
    wait(24 * HOUR)
    late = bob.start()
    clock("2026-03-06 15:00")
    wait(HOUR)
    assert (yesterday(), today()) == (date(2026, 3, 5), date(2026, 3, 7))
    assert bob.get("/api/v1/daily").json()["unfinished"]["game"] == late
    assert ann.get("/api/v1/daily").json()["make_up"] == {"day": "2026-03-05", "streak": 1}
    assert ann.post("/api/v1/daily/days/2026-03-05/practice").json()["practice"]
    assert ann.get("/api/v1/daily").json()["streak"]["current"] == 2


@pytest.mark.parametrize(("old", "new"), [(FAR_WEST, FAR_EAST), (FAR_EAST, FAR_WEST)])
def test_a_process_that_has_read_nothing_yet_opens_no_second_day_and_no_old_one(
    start_in, clock, wait, ann, old, new
):
    start_in(old)
    for _ in range(3):
        wait(24 * HOUR)
    current = today()
    start_in(new)
    set_published([])
    stock_deal()
    assert Game.objects.get(pk=ann.start()).contest == current.isoformat()
    assert Challenge.objects.count() == 3


def test_dates_and_refusals_agree_with_the_daily(start_in, clock, wait, new_player):
    start_in(LOS_ANGELES)
    clock("2026-03-05 03:00")
    wait(0 * HOUR)
    ann = new_player("ann")
    game = Game.objects.get(pk=ann.start())
    ann.play(game.pk, game.deal.solution.split())
    practice = ann.post("/api/v1/games", content_type="application/json").json()
    assert practice["played_on"] == game.contest == "2026-03-04"
    profile = ann.get("/api/v1/players/ann").json()
    assert profile["joined"] == profile["badges"]["milestones"][0]["earned_on"] == "2026-03-04"
    assert "5 March 2026 at 02:00 PST" in ann.get("/api/v1/daily/days/2026-03-04/solution").text


def test_days_from_before_the_setting_keep_their_hours(new_site, tmp_path):
    """The site comes back in another zone, on a system that has no database of zones."""
    site = new_site()
    site.kill()
    ann = site.player()
    with site.database():
        post_result(hold_challenge(1), ann.user, 1)
        current = hold_challenge()
        post_result(current, ann.user, 1, resign=False)
        hours = list(Challenge.objects.order_by("day").values())
        MigrationExecutor(connection).migrate([("daily", "0006_fill_peoples_tables")])
    site.settings |= clock_set_to(current.ends_at - 20 * HOUR, tmp_path)
    site.settings |= {"ROUGE_NOIR_TIME_ZONE": LOS_ANGELES, "PYTHONTZPATH": ""}
    site.start()
    day = ann.get("/api/v1/daily").json()
    assert (day["day"], day["attempt"]["finished"]) == (current.key, False)
    with site.database():
        assert list(Challenge.objects.order_by("day").values()) == hours


def test_two_processes_a_day_apart_open_one_challenge_and_both_serve_it(
    new_site, postgres, redis, tmp_path
):
    """As the last day ends it is the 5th for one of them, and the 6th for the other."""
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    shared |= clock_set_to(utc("2026-03-05 12:30"), tmp_path)
    west = new_site(ROUGE_NOIR_TIME_ZONE=FAR_WEST, **shared)
    west.kill()
    hours = {"opens_at": utc("2026-03-04 12:00"), "ends_at": utc("2026-03-05 12:00")}
    with west.database():
        deal = stock_deal()
        Deal.objects.update(in_pool=False)
        Challenge.objects.create(
            day=date(2026, 3, 4), next_day=date(2026, 3, 5), deal=deal, **hours
        )
    sites = [west.start(), new_site(beside=west, ROUGE_NOIR_TIME_ZONE=FAR_EAST)]
    with west.database(), transaction.atomic():
        for _ in range(4):
            stock_deal()

    def ask(site):
        return site.visitor().get("/api/v1/daily").json()

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(ask, sites * 8))
    with west.database():
        [opened] = Challenge.objects.filter(opens_at__gte=hours["ends_at"])
    assert {(each["day"], each["fingerprint"]) for each in answers} == {
        (opened.key, opened.fingerprint)
    }
    assert opened.opens_at == hours["ends_at"]
