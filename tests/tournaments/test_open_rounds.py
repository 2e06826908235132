from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.play.models import Game
from tests.support.guests import ask_to_be_guest
from tests.support.tournaments import Player, run_chores


@pytest.fixture
def event(host, ada, ben):
    """Its first round is open until 18:00 tomorrow."""
    event = host.organise(ada, ben, pace="open", deadline="2030-05-04T18:00Z", days=2)
    run_chores()
    return event


def test_nobody_has_cards_or_a_clock_before_beginning(event, ada, clock):
    assert (ada.get(event)["status"], ada.post(f"{event}/join")["game"]) == ("running", None)
    assert not Game.objects.exists()
    clock.shift(timedelta(hours=5))
    begun, now = ada.post(f"{event}/begin"), timezone.now()
    clock.shift(60)
    assert ada.post(f"{event}/begin") == begun
    game = Game.objects.get()
    assert (game.started_at, game.closes_at) == (now, now + timedelta(minutes=20))


def test_each_is_timed_from_their_own_start_and_it_stays_secret_until_the_deadline(
    event, ada, ben, clock
):
    for player, seconds in ((ada, 90), (ben, 40)):
        player.post(f"{event}/begin")
        clock.shift(seconds)
        player.play(event, 3, "resign")
        clock.shift(3600)
        run_chores()
    replay = f"/api/v1/games/{ada.game(event).pk}/replay"
    assert (ada.get(event)["round"], ada.client.get(replay).status_code) == (1, 403)
    clock.move_to("2030-05-04T18:00Z")
    run_chores()
    assert ada.points(event) == {"ben": 2, "ada": 1}
    assert ben.client.get(replay).status_code == 200
    assert (ada.get(event)["round"], ada.get(event)["closes_at"]) == (2, "2030-05-06T18:00:00Z")
    call_command("audit")


def test_no_clock_runs_past_the_deadline_or_its_own_limit(event, host, ada, clock):
    clock.move_to("2030-05-04T17:55Z")
    ada.post(f"{event}/begin")
    assert ada.game(event).closes_at == timezone.now() + timedelta(minutes=5)
    host.post(f"{event}/extend", until="2030-05-05T18:00Z")
    assert ada.game(event).closes_at == timezone.now() + timedelta(minutes=20)
    clock.move_to("2030-05-05T18:00Z")
    assert host.refused(f"{event}/begin") == (409, "No round is being played.")


def test_a_server_that_was_down_at_a_deadline_counts_the_round_once(event, ada, clock):
    ada.post(f"{event}/begin")
    ada.play(event, 2)
    clock.move_to("2030-05-09T09:00Z")
    run_chores()
    run_chores()
    state = ada.get(event)
    assert state["history"][0]["finished_at"] == "2030-05-04T18:00:00Z"
    assert (state["round"], state["closes_at"]) == (2, "2030-05-10T18:00:00Z")
    assert ada.points(event) == {"ada": 1, "ben": 0}
    call_command("audit")


def as_guest(browser, name):
    ask_to_be_guest(browser, name)
    return Player(name, client=browser)


def test_nobody_scores_for_beating_their_own_discarded_guests(event, host, ada, client):
    for name in ("First", "Second"):
        guest = as_guest(client, name)
        guest.post(f"{event}/begin")
        guest.play(event, 1, "resign")
        client.post("/accounts/logout/")
    client.force_login(ada.user)
    again = Player("ada", client=client)
    assert "has already seen this deal" in client.get(f"/tournaments/{event}").text
    again.post(f"{event}/begin")
    again.play(event, 9, "resign")
    host.post(f"{event}/end-round")
    assert again.get(f"{event}/rounds/1")["mine"]["void"] == "second_look"
    assert (host.points(event)["ada"], sum(host.points(event).values())) == (0, 1)
    call_command("audit", "--all")


def test_a_live_round_that_a_guest_left_is_a_second_look_too(host, ada, start, client):
    guest = as_guest(client, "First")
    event = start(host.organise(ada, guest))
    guest.play(event, 1)
    client.post("/accounts/logout/")
    client.force_login(ada.user)
    assert "If you go on here" in client.get(f"/tournaments/{event}").text
    assert not ada.game(event).second_look
    Player("ada", client=client).post(f"{event}/begin")
    assert ada.game(event).second_look
