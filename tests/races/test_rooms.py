from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.play.models import Game
from games.players.deletion import delete_account
from games.races import chores
from games.races.models import Race
from tests.support.races import column


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_every_option_has_a_default(ada, client):
    race = client.get(f"/api/v1/races/{ada.post('/races')['id']}").json()
    expected = {"status": "waiting", "host": "ada", "seats": 10, "minutes": 20, "listed": False}
    assert {key: race[key] for key in expected} == expected
    assert race["standings"] == []


@pytest.mark.parametrize("option", [{"seats": 1}, {"seats": 11}, {"minutes": 15}, {"listed": "x"}])
def test_a_bad_option_is_named(ada, option):
    status, detail = ada.refused("/races", **option)
    assert (status, detail.split(":")[0]) == (422, *option)


@pytest.mark.parametrize("race", ["nothing", "b" * 14, "%00" + "b" * 13])
def test_an_unknown_race_is_not_found(ada, race):
    for verb in ("join", "start", "ready", "leave", "rematch"):
        assert ada.refused(f"/races/{race}/{verb}")[0] == 404


def test_a_visitor_can_only_look(ada, client):
    race = ada.room()
    for path in ("races", f"races/{race}/join", f"races/{race}/start", "quick-match"):
        assert client.post(f"/api/v1/{path}").status_code == 401


def test_joining_again_returns_the_same_game_even_after_the_start(ada, ben, cy, race):
    assert ben.post(f"/races/{race}/join")["game"] == ben.game(race).pk
    assert cy.refused(f"/races/{race}/join") == (409, "This race has already started.")


@pytest.mark.django_db(transaction=True)
def test_simultaneous_joins_for_the_last_seat(ada, racer):
    race = ada.room(seats=2)
    rivals = [racer(f"rival{number}") for number in range(5)]
    answers = together(*(lambda r=r: r.call("post", f"/races/{race}/join") for r in rivals))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409]
    assert Game.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_cannot_pass_the_limit_on_rooms(ada, settings):
    settings.ROOMS_PER_ACCOUNT = 2
    answers = together(*[lambda: ada.call("post", "/races")] * 5)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 429, 429, 429]


def test_seats_count_towards_the_limit_until_they_are_given_up(ada, ben, settings):
    settings.ROOMS_PER_ACCOUNT = 1
    mine, theirs = ada.room(), ben.room()
    status, detail = ada.refused(f"/races/{theirs}/join")
    assert (status, "Leave one first" in detail) == (429, True)
    ada.post(f"/races/{mine}/leave")
    ada.post(f"/races/{theirs}/join")


def test_a_host_can_require_a_confirmed_email(ada, ben, settings):
    race = ada.room()
    settings.RANKED_NEEDS_EMAIL = True
    for path in ("/races", f"/races/{race}/join", "/quick-match"):
        assert ben.refused(path)[0] == 403


def test_readiness_is_shown(ada, ben, cy):
    race = ada.room(ben)
    assert column(ben.post(f"/races/{race}/ready"), "ready") == {"ada": False, "ben": True}
    assert not column(ben.post(f"/races/{race}/ready", ready=False), "ready")["ben"]
    assert cy.refused(f"/races/{race}/ready")[0] == 403


def test_the_lobby_shows_only_listed_rooms(ada, ben):
    private, listed = ada.room(), ada.room(listed=True)
    assert [room["id"] for room in ben.get("/races")["waiting"]] == [listed]
    assert private not in str(ben.get("/races"))
    assert {room["id"] for room in ada.get("/races")["mine"]} == {private, listed}


def test_the_role_of_host_passes_on_and_the_last_to_leave_closes_the_room(ada, ben, cy, connected):
    race = ada.room(ben, cy)
    connected.add(cy)
    ada.post(f"/races/{race}/leave")
    assert ada.get(f"/races/{race}")["host"] == "cy"
    cy.post(f"/races/{race}/leave")
    assert ada.get(f"/races/{race}")["host"] == "ben"
    delete_account(ben.user)
    assert (Race.objects.count(), Game.objects.count()) == (0, 0)


def test_a_host_who_closes_the_page_is_replaced_after_a_grace(ada, ben, connected, clock):
    connected.update({ada, ben})
    race = ada.room(ben)
    clock.shift(600)
    chores.note_who_is_here()
    connected.remove(ada)
    for seconds, host in ((29, "ada"), (2, "ben")):
        clock.shift(seconds)
        chores.replace_absent_hosts()
        assert ada.get(f"/races/{race}")["host"] == host


def test_a_program_that_never_opened_the_room_stays_host(ada, ben, connected, clock):
    race = ada.room(ben)
    connected.update({ada, ben})
    chores.note_who_is_here()
    connected.remove(ada)
    clock.shift(600)
    chores.replace_absent_hosts()
    assert ada.get(f"/races/{race}")["host"] == "ada"


def test_only_the_host_can_free_a_seat(ada, ben, cy):
    race = ada.room(ben, cy)
    assert ben.refused(f"/races/{race}/remove", player="cy")[0] == 403
    assert ada.refused(f"/races/{race}/remove", player="\0")[0] == 404
    ada.post(f"/races/{race}/remove", player="CY")
    assert list(column(ada.get(f"/races/{race}"), "game")) == ["ada", "ben"]


def test_only_abandoned_rooms_expire(ada, ben, cy, race, connected, clock):
    abandoned, attended = ada.room(ben), cy.room()
    connected.add(cy)
    clock.shift(29 * 60)
    chores.close_idle_rooms()
    assert Race.objects.filter(pk=abandoned).exists()
    chores.note_who_is_here()
    clock.shift(2 * 60)
    chores.close_idle_rooms()
    assert set(Race.objects.values_list("pk", flat=True)) == {race, attended}
    assert Game.objects.count() == 3


def test_leaving_a_race_that_runs_on_makes_room_for_another(ada, race, settings):
    settings.RATE_LIMITS, settings.ROOMS_PER_ACCOUNT = True, 1
    assert ada.refused("/races")[0] == 429
    ada.post(f"/races/{race}/leave")
    ada.post("/races")
