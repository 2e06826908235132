"""Nobody waits for a player who has walked away."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.contests.audit import differences
from games.play.models import Game
from games.races import chores
from tests.support.races import column, until_first_home


@pytest.fixture
def match(ada, ben, quick_match, line):
    """Rated. Ada has stopped with a card home, and Ben has made no move."""
    race = quick_match(ada, ben)
    ada.act(race, *until_first_home(line), "resign")
    return race


def seconds_to_wait(player, race):
    moment = player.get(f"/races/{race}")["can_end_at"]
    return moment and (datetime.fromisoformat(moment) - timezone.now()) / timedelta(seconds=1)


def test_a_finished_player_ends_the_race_after_a_minute(ada, ben, match, clock):
    clock.shift(59)
    answer = ada.call("post", f"/races/{match}/end")
    assert (answer.status_code, answer.headers["Retry-After"]) == (409, "1")
    clock.shift(1)
    for _ in range(2):
        race = ada.post(f"/races/{match}/end")
        assert (race["status"], race["ended_by"]) == ("finished", "absence")
    assert column(race, "status") == {"ada": "resigned", "ben": "closed"}
    assert column(race, "rating")["ada"]["gain"] == 138
    assert [differences(game) for game in Game.objects.all()] == [[], []]


def test_a_move_starts_the_minute_again(ada, ben, match, clock):
    clock.shift(50)
    ben.act(match, "deal")
    clock.shift(50)
    assert seconds_to_wait(ada, match) == 10
    assert ada.refused(f"/races/{match}/end")[0] == 409


def test_a_rival_who_is_thinking_is_safe_in_every_process(ada, ben, match, clock, connected):
    connected.add(ben)
    ben.act(match, "deal")
    clock.shift(100)
    assert seconds_to_wait(ada, match) is None
    assert ada.refused(f"/races/{match}/end") == (
        409,
        "Someone is still racing, so the race goes on.",
    )
    chores.note_who_is_here()
    # As another process sees it, if it cannot hear from the one that has the socket.
    connected.clear()
    assert 60 <= seconds_to_wait(ada, match) <= 62


def test_all_who_remain_must_be_away(ada, ben, cy, racer, line, clock, connected):
    race = ada.room(ben, cy)
    ada.post(f"/races/{race}/start")
    clock.shift(120)
    assert seconds_to_wait(ada, race) is None
    ben.act(race, "resign")
    connected.update({ben, cy})
    assert ben.refused(f"/races/{race}/end")[0] == 409
    connected.remove(cy)
    for outsider in (cy, racer("dee")):
        assert outsider.refused(f"/races/{race}/end")[0] == 403
    assert ben.post(f"/races/{race}/end")["status"] == "finished"


def test_a_host_ends_an_unrated_race_once_it_runs(ada, ben, line, clock, connected):
    race = ada.room(ben)
    assert ada.refused(f"/races/{race}/end")[0] == 409
    ada.post(f"/races/{race}/start")
    assert ada.refused(f"/races/{race}/end") == (409, "This race has not started yet.")
    clock.shift(5)
    connected.add(ben)
    ben.act(race, *until_first_home(line))
    ended = ada.post(f"/races/{race}/end")
    assert (ended["ended_by"], column(ended, "rank")) == ("host", {"ben": 1, "ada": 2})
    assert ended["seed"]


def test_a_quick_match_has_no_such_host(ada, ben, quick_match):
    race = quick_match(ada, ben)
    assert [player.refused(f"/races/{race}/end")[0] for player in (ada, ben)] == [403, 403]


def test_a_removed_player_is_told_and_cannot_come_straight_back(ada, ben, connected, clock):
    connected.add(ben)
    race = ada.room(ben)
    ada.post(f"/races/{race}/remove", player="ben")
    assert ben.get(f"/races/{race}")["removed"] == ["ben"]
    clock.shift(4 * 60 + 1)
    told = "The host took you out of this race. You can join again in 1 minute."
    assert ben.refused(f"/races/{race}/join") == (403, told)
    clock.shift(60)
    ben.post(f"/races/{race}/join")
    assert ben.get(f"/races/{race}")["removed"] == []
