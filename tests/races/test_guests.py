"""Guests in races, and what becomes of their seats."""

import pytest
from django.contrib.messages import get_messages

from games.contests.audit import differences
from games.play.models import Game
from games.players.chores import forget_unused_guests
from games.races.models import Race
from tests.support.accounts import PASSWORD, sign_in_and_bring_guest
from tests.support.guests import new_guest
from tests.support.races import column, until_first_home


@pytest.fixture
def otter(racer, clock):
    guest = racer("unused")
    guest.client = new_guest("Otter")
    guest.name, guest.user = "Otter", guest.client.user
    return guest


def start(host, *others, clock):
    race = host.room(*others)
    host.post(f"/races/{race}/start")
    clock.shift(5)
    return race


def become(guest, racer):
    """Signs in, and returns what the player is told."""
    racer.user.set_password(PASSWORD)
    racer.user.save()
    return " ".join(
        map(str, get_messages(sign_in_and_bring_guest(guest.client, racer.name).wsgi_request))
    )


def listed(race, field):
    return list(column(race, field).values())


def faults():
    return [found for game in Game.objects.all() for found in differences(game)]


def test_a_guest_has_no_rated_match(otter):
    status, detail = otter.refused("/quick-match")
    assert (status, "needs an account" in detail) == (403, True)


def test_a_race_in_play_goes_on_in_the_account(otter, ada, ben, line, clock):
    race = start(otter, ben, clock=clock)
    first, *rest = until_first_home(line)
    otter.act(race, first)
    assert "1 game that you played as Otter" in become(otter, ada)
    assert ada.act(race, *rest, "resign") is None
    ben.act(race, "resign")
    shown = ada.get(f"/races/{race}")
    assert (shown["host"], listed(shown, "player")) == ("ada", ["ada", "ben"])
    assert [each["id"] for each in ada.get("/players/ada")["races"]] == [race]
    assert faults() == []


def test_nobody_gets_two_seats_in_a_race(otter, ada, line, clock):
    race = start(ada, otter, clock=clock)
    otter.act(race, *until_first_home(line))
    assert "the one played as Otter could not be brought along" in become(otter, ada)
    ada.act(race, "resign")
    shown = ada.get(f"/races/{race}")
    assert (shown["status"], listed(shown, "kind")) == ("finished", ["deleted", "person"])
    assert faults() == []


def test_two_seats_in_a_waiting_room_become_one(otter, ada, ben):
    race = otter.room(ben, ada)
    assert "could not" not in become(otter, ada)
    shown = ada.get(f"/races/{race}")
    assert (shown["host"], listed(shown, "player")) == ("ada", ["ben", "ada"])


def test_signing_in_is_no_way_back_for_one_who_was_removed(otter, ada, ben):
    race = ben.room(otter)
    ben.post(f"/races/{race}/remove", player="Otter")
    become(otter, ada)
    assert ada.refused(f"/races/{race}/join")[0] == 403


def test_a_guest_who_expires_moves_nobodys_place(otter, ada, line, clock):
    race = start(otter, ada, clock=clock)
    otter.act(race, *until_first_home(line), "resign")
    ada.act(race, "resign")
    otter.room()
    before = ada.get(f"/races/{race}")
    clock.shift(91 * 24 * 3600)
    forget_unused_guests()
    after = ada.get(f"/races/{race}")
    assert listed(after, "kind") == ["deleted", "person"]
    assert listed(after, "place") == listed(before, "place")
    assert (Race.objects.count(), faults()) == (1, [])
