"""The daily on real servers."""

import time

from games.core.realtime.sockets import Close
from games.daily.contest import Daily
from games.daily.days import today
from games.daily.models import Challenge
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.programs import eventually


def start(player):
    return player.game_socket(player.post("/api/v1/daily/attempt").raise_for_status().json()["id"])


def test_a_burst_of_finishes_reaches_a_visitor_in_few_messages(site):
    with site.database():
        challenge = hold_challenge()
    games = [start(site.player()) for _ in range(12)]
    watcher = site.visitor().socket(f"/ws/v1/leaderboards/{challenge.day}")
    before = watcher.receive()["total"]
    began = time.monotonic()
    for game in games:
        game.act("resign")
    watcher.until(lambda message: message["total"] == before + len(games))
    assert len(watcher.heard) <= 2 + (time.monotonic() - began) / Daily.feed_pause
    read = site.visitor().get("/api/v1/daily/leaderboard", params={"limit": 25}).json()
    assert watcher.last | {"me": None} == read | {"type": "leaderboard"}


def test_there_is_no_socket_for_a_future_or_impossible_period(site):
    for key in ("2999-01-01", "nonsense"):
        assert site.visitor().socket(f"/ws/v1/leaderboards/{key}").close_code() == Close.NOT_FOUND


def test_a_server_that_was_down_at_two_seals_and_opens_days_with_nobody_asking(new_site):
    site = new_site()
    ann = site.player("ann")
    site.kill()
    with site.database():
        old = hold_challenge(2)
        post_result(old, ann.user, 3, resign=False)
        deal = stock_deal(1)
    site.start()
    with site.database():
        eventually(Challenge.objects.filter(deal=deal).exists, "today's challenge")
    table = ann.socket(f"/ws/v1/leaderboards/{old.day}").until(lambda message: message["sealed"])
    assert [(entry["player"], entry["cards_home"]) for entry in table["entries"]] == [("ann", 3)]


def test_two_processes_share_one_deal_one_attempt_and_one_live_table(cluster):
    first, second = cluster
    with first.database():
        for index in range(4):
            stock_deal(index)
    ann = first.player("ann")
    watcher = second.visitor().socket(f"/ws/v1/leaderboards/{today()}")
    assert watcher.receive()["entries"] == []
    here, there = start(ann), start(ann.on(second))
    assert start(second.player("bob")).last["view"] == here.last["view"]
    here.act("resign")
    assert there.receive()["status"] == "resigned"
    # Sooner than a feed's own second look, so it was the notice that crossed.
    assert [entry["player"] for entry in watcher.receive(seconds=12)["entries"]] == ["ann"]
