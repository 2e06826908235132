import pytest

from games.computers.models import Plan
from games.computers.playing import play_what_is_due
from games.computers.workers import Plans
from games.contests.audit import differences
from games.contests.chores import end_deserted_rounds
from games.core.jobs import uptime
from games.play.models import Game
from games.races import chores
from games.races.models import Race, Ticket
from tests.support.deals import sprint_line, stock_sprint
from tests.support.races import column

FIRST, BEST = "Computer, level 1", "Computer, level 5"


@pytest.fixture
def deal(db):
    return stock_sprint()


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def duel(ada, deal, clock):
    """Ada against level 5, which wins every sprint, ten seconds in."""
    race = ada.post("/races/computer", format="sprint", level=5)["id"]
    assert Plans().take_turn()
    clock.shift(15)
    return race


def test_a_host_with_a_computer_can_start(ada, deal):
    race = ada.post("/races", format="sprint", computers=[5, 1, 5], listed=True)["id"]
    ada.post(f"/races/{race}/join")
    [room] = ada.get("/races")["waiting"]
    assert (room["players"], room["computers"]) == (["ada"], [1, 5])
    started = ada.post(f"/races/{race}/start")
    assert column(started, "level") == {BEST: 5, FIRST: 1, "ada": None}
    assert column(started, "ready") == {BEST: True, FIRST: True, "ada": False}
    assert [Plans().take_turn() for _ in range(3)] == [True, True, False]
    assert ada.refused(f"/races/{race}/computers", level=2)[0] == 409


def test_starting_with_only_computers_seats_the_host(ada, ben, deal):
    race = ada.post("/races", format="sprint", computers=[5], seats=2)["id"]
    assert ben.refused(f"/races/{race}/start")[0] == 403
    started = ada.post(f"/races/{race}/start")
    assert (started["status"], column(started, "level")) == ("countdown", {BEST: 5, "ada": None})
    assert ada.post(f"/races/{race}/join")["game"] == column(started, "game")["ada"]


def test_the_host_adds_and_removes_computers_within_the_seats(ada, ben):
    race = ada.room(ben, seats=3)
    assert ben.refused(f"/races/{race}/computers", level=1)[0] == 403
    for _ in range(2):
        assert FIRST in column(ada.post(f"/races/{race}/computers", level=1), "kind")
    assert "full" in ada.refused(f"/races/{race}/computers", level=5)[1]
    ada.post(f"/races/{race}/remove", player=FIRST)
    again = ada.post(f"/races/{race}/computers", level=1)
    assert (len(again["standings"]), again["removed"]) == (3, [])


def test_computers_cannot_fill_a_room(ada):
    assert ada.refused("/races", seats=2, computers=[1, 2])[0] == 409
    assert not Race.objects.exists()


def test_a_computer_is_never_the_host_and_keeps_no_room_open(ada, ben, connected, clock):
    connected.add(ada)
    race = ada.room(ben, computers=[1])
    connected.clear()
    clock.shift(60)
    chores.replace_absent_hosts()
    assert ada.get(f"/races/{race}")["host"] == "ada"
    ada.post(f"/races/{race}/leave")
    assert ada.get(f"/races/{race}")["host"] == "ben"
    ben.post(f"/races/{race}/leave")
    assert (Race.objects.count(), Game.objects.count()) == (0, 0)


def test_computers_are_settled_when_the_last_person_stops(ada, duel, committing):
    with committing():
        ada.act(duel, "resign")
    race = ada.get(f"/races/{duel}")
    assert (race["status"], column(race, "rank")) == ("finished", {BEST: None, "ada": 1})
    place = column(race, "place")["ada"]
    assert (place["final"], place["computers"]) == (True, [{"level": 5, "outcome": "lost"}])
    assert [differences(game) for game in Game.objects.all()] == [[], []]


def test_but_not_while_another_person_plays(ada, ben, deal, clock, committing):
    race = ada.room(ben, format="sprint", computers=[5])
    ada.post(f"/races/{race}/start")
    Plans().take_turn()
    clock.shift(5)
    with committing():
        ada.act(race, "resign")
    end_deserted_rounds()
    assert column(ada.get(f"/races/{race}"), "status")[BEST] == "playing"


def test_a_settling_that_a_crash_lost_is_made_up_for(ada, duel, deal, clock):
    clock.shift(280)
    ada.act(duel, *sprint_line(deal))
    place = column(ada.get(f"/races/{duel}"), "place")["ada"]
    assert not place["final"], "the computer has yet to make the moves that were due"
    end_deserted_rounds()
    place = column(ada.get(f"/races/{duel}"), "place")["ada"]
    assert (place["final"], place["computers"][0]["outcome"]) == (True, "lost")


def test_ending_a_race_while_ahead_does_not_beat_the_computer(ada, duel, deal):
    ada.act(duel, *sprint_line(deal)[:-1])
    race = ada.post(f"/races/{duel}/end")
    assert (race["status"], column(race, "status")[BEST]) == ("finished", "won")


def test_a_rematch_with_a_computer_starts_at_once(ada, duel):
    ada.post(f"/races/{duel}/end")
    stock_sprint()
    sequel = ada.get(f"/races/{ada.post(f'/races/{duel}/rematch')['id']}")
    assert (sequel["status"], sequel["format"], sequel["minutes"]) == ("countdown", "sprint", 5)
    assert column(sequel, "level") == {BEST: 5, "ada": None}


def test_a_quick_match_offers_a_computer_and_goes_on_looking(ada, deal, clock):
    offers = []
    for _ in range(7):
        offers.append(ada.post("/quick-match", format="sprint")["offer_computer"])
        clock.shift(2)
    assert (offers, Ticket.objects.count()) == ([False] * 5 + [True] * 2, 1)
    first, second = (ada.post("/races/computer", format="sprint", level=1) for _ in range(2))
    assert (first, Ticket.objects.count(), Race.objects.get().rated) == (second, 0, False)


def test_with_no_sprint_ready_nothing_is_left_behind(ada):
    ada.post("/quick-match")
    assert ada.refused("/races/computer", format="sprint", level=1)[0] == 503
    assert (Race.objects.count(), Game.objects.count(), Ticket.objects.count()) == (0, 0, 1)


def test_a_match_that_has_just_been_made_comes_before_a_computer(ada, ben, deal, clock):
    for player in (ada, ben, ada):
        clock.shift(0.5)
        match = player.post("/quick-match", format="sprint")["match"]
    assert ben.post("/races/computer", format="sprint", level=1)["id"] == match["id"]


def test_outages_cost_a_computer_and_its_rival_no_time(ada, duel, deal, clock, committing):
    planned = Plan.objects.get().score_ms
    line = sprint_line(deal)
    for move, outage in zip(line, (600, 90), strict=False):
        play_what_is_due(Plan.objects.get())
        ada.act(duel, move)
        clock.shift(outage)
        uptime.came_back.send(None)
        clock.shift(5 + 10)
    with committing():
        ada.act(duel, *line[2:])
    assert column(ada.get(f"/races/{duel}"), "seconds") == {"ada": 30, BEST: planned / 1000}
    assert [differences(game) for game in Game.objects.all()] == [[], []]


def test_a_computer_can_be_settled_in_the_countdown_after_an_outage(ada, duel, clock):
    clock.shift(60)
    uptime.came_back.send(None)
    clock.shift(1)
    assert ada.post(f"/races/{duel}/end")["status"] == "finished"
    assert [differences(game) for game in Game.objects.all()] == [[], []]
