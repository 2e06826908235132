"""Guests, programs, club members, and those who are held, banned or deleted."""

import json

import pytest
from django.core.management import call_command

from games.accounts.models import User
from games.clubs.members import after_leaving
from games.clubs.models import Club
from games.contests.contest import set_held
from games.play.referee import NEXT, Request
from games.play.submitting import submit_now
from games.players.deletion import delete_account
from games.players.export import export_pieces
from games.players.guests import _move_games, forget_guest
from games.players.profiles import statistics_of
from tests.support.guests import new_guest
from tests.support.tournaments import Player


@pytest.fixture
def otter(clock):
    return Player("Otter", client=new_guest("Otter"))


def test_guests_and_programs_join_only_where_allowed(host, otter):
    robot, closed = Player("robot", token=True), host.organise(guests=False)
    for route in ("join", "begin"):
        assert "needs an account" in otter.refused(f"{closed}/{route}")[1]
        assert "Programs cannot" in robot.refused(f"{closed}/{route}")[1]
    rows = host.get(host.organise(otter, robot, programs=True))["standings"]
    assert [row["kind"] for row in rows] == ["guest", "program"]


@pytest.mark.parametrize(("programs", "points"), [(False, 0), (True, 2)])
def test_a_token_that_acts_in_a_browsers_game_makes_it_a_programs(
    host, ada, ben, start, programs, points
):
    event = start(host.organise(ada, ben, programs=programs))
    ada.play(event, 4)
    submit_now(ada.game(event).pk, Request(NEXT, "resign", by_program=True))
    ben.play(event, 1)
    host.post(f"{event}/end-round")
    assert host.points(event) == {"ada": points, "ben": 1}
    mine = ada.get(f"{event}/rounds/1")["mine"]
    assert (mine["kind"], mine["void"]) == ("program", None if programs else "program")
    call_command("audit")


def test_points_follow_a_hold_and_a_ban_both_ways(host, ada, ben, start):
    event = start(host.organise(ada, ben, rounds=1))
    ada.play(event, 1)
    ben.play(event, 4)
    host.post(f"{event}/end-round")
    for held, expected in ((True, {"ada": 1, "ben": 0}), (False, {"ada": 1, "ben": 2})):
        set_held(ben.game(event), held)
        assert host.points(event) == expected
        call_command("audit")
    for ada.user.is_active, expected in ((False, {"ben": 1}), (True, {"ada": 1, "ben": 2})):
        ada.user.save()
        assert host.points(event) == expected
        call_command("audit")


def test_leaving_or_deleting_an_account_changes_nobodys_points(running, host, ada, ben, cy, start):
    for player, cards in ((ada, 5), (ben, 3), (cy, 1)):
        player.play(running, cards)
    ben.post(f"{running}/leave")
    delete_account(cy.user)
    rows = host.post(f"{running}/end-round")["standings"]
    assert [(row["kind"], row["points"], row["left"]) for row in rows] == [
        ("person", 3, False),
        ("person", 2, True),
        ("deleted", 1, True),
    ]
    assert host.get(f"{start(running)}/rounds/2")["players"] == 1
    assert ben.post(f"{running}/join")["game"]
    call_command("audit")


def test_a_round_that_one_missed_is_no_lost_game(running, host, ada, ben):
    ada.play(running, 1)
    host.post(f"{running}/end-round")
    assert [statistics_of(each.user).games for each in (ada, ben)] == [1, 0]


def test_a_guest_who_never_played_leaves_nothing(host, otter):
    event = host.organise(otter)
    forget_guest(otter.user)
    assert (host.points(event), User.objects.filter(pk=otter.user.pk).exists()) == ({}, False)


@pytest.mark.parametrize("both_played", [False, True])
def test_a_guest_who_signs_in_brings_their_points_but_not_a_second_try(
    host, ada, otter, start, both_played
):
    event = start(host.organise(otter, *[ada] * both_played))
    otter.play(event, 3)
    host.post(f"{event}/end-round")
    ada.post(f"{event}/join")
    _move_games(otter.user, ada.user)
    forget_guest(otter.user)
    points = host.points(event)
    assert (points.pop("ada"), list(points.values())) == ((0, [1]) if both_played else (1, []))
    call_command("audit")


def test_the_download_has_entries_and_what_one_organised(running, host, ada):
    ada.play(running, 1)
    host.post(f"{running}/end-round")
    [entry] = json.loads(b"".join(export_pieces(ada.user)))["tournaments"]
    assert (entry["name"], entry["round_points"]) == ("Thursday night", [1])
    assert (
        json.loads(b"".join(export_pieces(host.user)))["tournaments_organised"][0]["id"] == running
    )


def test_to_outsiders_of_a_private_club_it_does_not_exist(host, ada, ben, start):
    club = Club.objects.create(name="The Attic")
    club.memberships.create(player=host.user, organiser=True)
    club.memberships.create(player=ada.user)
    assert [each.refused("", name="Ours", club=club.pk)[0] for each in (ada, ben)] == [403, 404]
    event = start(host.organise(ada, club=club.pk))
    ada.play(event, 2)
    game = ada.game(event).pk
    host.post(f"{event}/end-round")
    for path in ("", "/rounds/1", "/results.csv"):
        assert ben.client.get(f"/api/v1/tournaments/{event}{path}").status_code == 404
    for route in ("join", "begin", "leave", "cancel"):
        assert ben.refused(f"{event}/{route}") == ben.refused(f"{'b' * 14}/{route}")
    for path in (f"/games/{game}/replay", f"/api/v1/games/{game}/replay", "/players/ada"):
        answer = ben.client.get(path)
        assert answer.status_code == 200
        assert not [each for each in (event, club.pk, "Attic", "Thursday") if each in answer.text]
    club.memberships.filter(player=ada.user).delete()
    after_leaving(club, ada.user)
    assert host.get(event)["standings"][0]["left"]
    club.listed = True
    club.save()
    assert ben.refused(f"{event}/join") == (403, "This tournament is for the members of its club.")
