import time

import pytest

from games.core.jobs import uptime
from games.races import chores
from games.races.models import Race
from tests.support.deals import stock_deal
from tests.support.races import column


@pytest.fixture
def over(ada, ben, clock):
    """A finished race on a hard deal, with an easy and a hard one ready for the next."""
    stock_deal(0, "hard"), stock_deal(1, "easy"), stock_deal(2, "hard")
    race = ada.room(ben, grade="hard")
    ada.post(f"/races/{race}/start")
    clock.shift(5)
    ada.post(f"/races/{race}/end")
    return race


def ask(player, race):
    return player.post(f"/races/{race}/rematch")["id"]


def status(race):
    return Race.objects.get(pk=race).status


def test_a_rematch_says_what_it_is_and_who_is_awaited(ada, ben, over):
    assert ada.get(f"/races/{over}")["awaited"] == []
    sequel = ask(ada, over)
    for told in (ada.get(f"/races/{sequel}"), ada.get("/races")["mine"][0]):
        assert (told["rematch_of"], told["awaited"]) == (over, ["ben"])
    assert ada.get(f"/races/{over}")["awaited"] == ["ben"]
    ask(ben, over)
    begun = ada.get(f"/races/{sequel}")
    assert (begun["status"], begun["awaited"], begun["grade"]) == ("countdown", [], "hard")


def test_a_stranger_never_gets_a_seat(ada, cy, over, clock):
    sequel = ask(ada, over)
    for _ in range(2):
        assert "same players" in cy.refused(f"/races/{sequel}/join")[1]
        clock.shift(600)


def test_it_does_not_start_against_someone_who_has_left(ada, ben, over, following, clock):
    following.update({(ada, over), (ben, over)})
    sequel = ask(ada, over)
    following.remove((ada, over))
    assert ben.get(f"/races/{over}")["rematch"]["players"] == []
    ask(ben, over)
    assert (status(sequel), ben.get(f"/races/{sequel}")["awaited"]) == ("waiting", ["ada"])
    clock.shift(11)
    chores.tend_the_rematches()
    room = ben.get(f"/races/{sequel}")
    assert (room["host"], list(column(room, "game"))) == ("ben", ["ben"])


def test_it_starts_when_they_were_only_changing_pages(ada, ben, over, following, clock):
    following.add((ada, over))
    sequel = ask(ada, over)
    following.clear()
    ask(ben, over)
    clock.shift(2)
    chores.tend_the_rematches()
    assert status(sequel) == "waiting"
    following.add((ada, sequel))
    chores.tend_the_rematches()
    assert status(sequel) == "countdown"


def test_an_offer_lasts_as_long_as_its_page(ada, over, following, clock):
    following.add((ada, over))
    ask(ada, over)
    clock.shift(300)
    chores.note_who_is_here()
    following.clear()
    for seconds, stands in ((9, True), (2, False)):
        clock.shift(seconds)
        chores.tend_the_rematches()
        assert bool(ada.get(f"/races/{over}")["rematch"]) == stands


def test_no_offer_lapses_just_after_a_restart(ada, over, following, clock, monkeypatch):
    following.add((ada, over))
    sequel = ask(ada, over)
    following.clear()
    clock.shift(300)
    monkeypatch.setattr(uptime, "steady_since", time.time)
    chores.tend_the_rematches()
    assert status(sequel) == "waiting"


def test_the_offer_of_a_program_with_no_socket_stands(ada, ben, over, clock):
    sequel = ask(ada, over)
    clock.shift(300)
    chores.tend_the_rematches()
    assert (ask(ben, over), status(sequel)) == (sequel, "countdown")


def test_nobody_waits_for_a_banned_player_nor_races_alone(ada, ben, over):
    ben.user.is_active = False
    ben.user.save()
    room = ada.get(f"/races/{ask(ada, over)}")
    assert (room["status"], room["awaited"]) == ("waiting", [])
