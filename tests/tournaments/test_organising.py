import zoneinfo
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.contests.contest import set_struck
from games.play.models import Deal
from games.players.deletion import delete_account
from games.tournaments import access, chores, members
from games.tournaments.models import Tournament
from tests.support.guests import new_guest
from tests.support.tournaments import Player, run_chores

ROUTES = {
    **{route: {} for route in ("start-round", "end-round", "finish", "cancel", "stop-repeating")},
    **{route: {"player": "ben"} for route in ("remove", "readmit", "organisers")},
    "extend": {"minutes": 1},
    "schedule": {"starts_at": None},
    "strike": {"player": "ben", "round": 1},
}


@pytest.fixture
def between(running, host, ada, ben, cy):
    for player, cards in ((ada, 5), (ben, 3), (cy, 1)):
        player.play(running, cards)
    host.post(f"{running}/end-round")
    assert host.points(running) == {"ada": 3, "ben": 2, "cy": 1}
    return running


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": " \u200b"}, "Give the tournament a name"),
        ({"name": "a\x00b"}, "Give the tournament a name"),
        ({"name": "x" * 61}, "60 characters"),
        ({"name": "Fuck night"}, "could offend"),
        ({"rounds": 13}, "rounds"),
        ({"minutes": 61}, "minutes"),
        ({"rounds": 1, "drop_worst": True}, "no worst round"),
        ({"time_zone": "Europe"}, "time zone"),
        ({"time_zone": "Paris time"}, "time zone"),
        ({"starts_at": "2030-05-03T11:00Z"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59-05:00"}, "within the next year"),
        ({"weekly": True}, "needs a time"),
        ({"deadline": "2030-05-04T11:00Z"}, "Only open rounds"),
        ({"pace": "open", "deadline": "2030-05-03T11:00Z"}, "after the start"),
        ({"pace": "open", "deadline": "2030-07-03T11:00Z"}, "31 days"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(ada, options, cause):
    status, detail = ada.refused("", **{"name": "Evening", **options})
    assert (status, cause in detail) == (422, True), detail


def test_limits_are_refused(host, ada, ben, monkeypatch):
    monkeypatch.setattr(members, "MOST_PLAYERS", 1)
    monkeypatch.setattr(members, "MOST_ORGANISERS", 1)
    event = host.organise(ada)
    assert ben.refused(f"{event}/join") == (409, "This tournament is full: it can have 1 players.")
    assert host.refused(f"{event}/organisers", player="ben")[0] == 409
    for _ in range(19):
        host.organise()
    assert "20 tournaments at once" in host.refused("", name="One more")[1]
    assert Player("Otter", client=new_guest("Otter")).refused("", name="Mine")[0] == 403


def test_the_code_is_read_as_people_type_it(host):
    event = host.organise()
    code = host.get(event)["code"]
    assert access.with_code(f" {code[:3].lower()}-{code[3:]} ", None).pk == event


def test_only_an_organiser_organises_and_the_role_can_be_shared(running, host, ada):
    for route, body in ROUTES.items():
        assert ada.refused(f"{running}/{route}", **body)[0] == 403, route
    assert host.refused(f"{running}/organisers", player="host", organiser=False)[0] == 409
    host.post(f"{running}/organisers", player=" ADA ")
    assert ada.post(f"{running}/organisers", player="host", organiser=False)["organisers"] == [
        "ada"
    ]
    assert host.refused(f"{running}/end-round")[0] == 403


def test_a_struck_result_can_be_restored_unless_staff_struck_it(between, host, ada):
    host.post(f"{between}/strike", player="ada", round=1)
    assert host.points(between) == {"ben": 2, "cy": 1, "ada": 0}
    assert host.get(between)["history"][0]["winners"][0]["player"] == "ben"
    call_command("audit")
    host.post(f"{between}/strike", player="ada", round=1, struck=False)
    assert host.points(between) == {"ada": 3, "ben": 2, "cy": 1}
    set_struck(ada.game(between), True)
    host.post(f"{between}/strike", player="ada", round=1, struck=False)
    assert host.points(between) == {"ben": 2, "cy": 1, "ada": 0}
    assert host.refused(f"{between}/strike", player="ada", round=2)[0] == 404


def test_a_removed_player_counts_nowhere_until_let_back(between, host, ben, clock):
    host.post(f"{between}/start-round")
    assert host.post(f"{between}/remove", player="ben")["removed"] == ["ben"]
    run_chores()
    assert not ben.game(between).is_open, "an ended game would show its cards early"
    clock.shift(5)
    run_chores()
    assert ben.game(between).status == "closed"
    assert host.points(between) == {"ada": 2, "cy": 1}
    assert (ben.refused(f"{between}/join")[0], ben.get(between)["removed"]) == (403, [])
    ben.post(f"{between}/leave")
    assert ben.get(between)["me"]["removed"]
    call_command("audit")
    host.post(f"{between}/readmit", player="ben")
    assert host.points(between) == {"ada": 3, "ben": 2, "cy": 1}


@pytest.mark.parametrize(("route", "counts"), [("cancel", False), ("finish", True)])
def test_stopping_early_seals_the_deal(running, host, ada, route, counts):
    ada.play(running, 1)
    state = host.post(f"{running}/{route}")
    assert (state["status"], state["cancelled"]) == ("finished", not counts)
    assert state["history"][0]["seed"] == ada.game(running).deal.seed
    assert Player("dee").refused(f"{running}/join") == (409, "This tournament is over.")
    call_command("audit")


def test_with_no_organiser_left_it_runs_by_itself_or_never_starts(between, host, ada, clock):
    unstarted = host.organise(ada)
    delete_account(host.user)
    assert ada.get(unstarted)["cancelled"]
    clock.shift(120)
    run_chores()
    assert (ada.get(between)["round"], ada.get(between)["can_organise"]) == (2, False)


def test_one_that_its_organiser_forgot_finishes_as_it_stands(between, clock):
    for days, status in ((59, "between"), (2, "finished")):
        clock.shift(timedelta(days=days))
        chores.stop_idle_tournaments()
        assert Tournament.objects.get(pk=between).status == status


def starts():
    weeks = Tournament.objects.order_by("created_at", "local_start")
    return [f"{week.next_round_at:%m-%d %H:%M}" for week in weeks if week.next_round_at]


@pytest.mark.parametrize(
    ("first", "in_utc"),
    [
        ("2030-10-17T19:30", ["10-17 17:30", "10-24 17:30", "10-31 18:30"]),
        # On the 30th of March, half past two does not exist.
        ("2031-03-23T02:30", ["03-23 01:30", "03-30 01:30", "04-06 00:30"]),
    ],
)
def test_a_weekly_one_keeps_its_time_on_the_wall(host, clock, first, in_utc):
    host.organise(starts_at=first, time_zone="Europe/Paris", weekly=True)
    for _ in range(2):
        clock.move_to(Tournament.objects.get(following=None).next_round_at)
        chores.repeat_tournaments()
        chores.repeat_tournaments()
    assert starts() == in_utc


def test_a_week_can_be_cancelled_or_missed_and_the_repeat_stopped(host, clock):
    event = host.organise(starts_at="2030-05-03T19:00Z", weekly=True)
    host.post(f"{event}/cancel")
    chores.repeat_tournaments()
    assert host.get(host.get(event)["following"])["can_organise"]
    host.post(f"{host.get(event)['following']}/schedule", starts_at="2030-05-11T10:00Z")
    clock.move_to("2030-05-25T00:00Z")
    chores.repeat_tournaments()
    assert starts() == ["05-11 10:00", "05-31 19:00"]
    Player("host").post(f"{event}/stop-repeating")
    clock.move_to("2030-06-25T00:00Z")
    chores.repeat_tournaments()
    assert Tournament.objects.count() == 3


def test_one_that_nobody_plays_is_not_repeated_for_ever(host, clock):
    Deal.objects.all().delete()
    host.organise(starts_at="2030-05-03T19:00Z", weekly=True)
    for _ in range(12):
        clock.shift(timedelta(weeks=1))
        chores.repeat_tournaments()
    assert Tournament.objects.count() == 9


def test_a_zone_that_the_system_lacks_is_known(host):
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    try:
        assert (
            host.post("", name="Evening", time_zone="Asia/Calcutta")["time_zone"] == "Asia/Calcutta"
        )
    finally:
        zoneinfo.reset_tzpath()


def test_a_weekly_time_changes_for_good_only_when_asked(host, clock):
    def next_week(event):
        host.post(f"{event}/cancel")
        run_chores()
        following = host.get(event)["following"]
        return following, host.get(following)["next_round_at"], host.get(following)["next_deadline"]

    times = {"starts_at": "2030-05-03T19:00", "deadline": "2030-05-04T19:00"}
    first = host.organise(weekly=True, pace="open", time_zone="Europe/Paris", **times)
    host.post(f"{first}/schedule", starts_at="2030-05-03T19:30")
    second, *usual = next_week(first)
    assert usual == ["2030-05-10T17:00:00Z", "2030-05-11T17:00:00Z"]
    host.post(f"{second}/schedule", starts_at="2030-05-09T18:00Z", every_week=True)
    assert next_week(second)[1:] == ("2030-05-16T18:00:00Z", "2030-05-17T18:00:00Z")
    assert (
        host.refused(f"{host.organise()}/schedule", starts_at=times["starts_at"], every_week=True)[
            0
        ]
        == 409
    )
