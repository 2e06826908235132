"""One daily on a real server, played by a token script, a cookie script and a person."""

import time

from games.fair_play.models import Check, Flag
from tests.fair_play.playing import rush
from tests.support.dailies import hold_challenge
from tests.support.programs import eventually


def start(client):
    game = client.post("/api/v1/daily/attempt").raise_for_status().json()["id"]
    return client.game_socket(game)


def table(site, players):
    board = site.visitor().get("/api/v1/daily/leaderboard", params={"players": players}).json()
    return {row["player"]: (row["kind"], row["held"]) for row in board["entries"]}


def test_only_the_honest_player_is_among_the_people(new_site):
    site = new_site(ROUGE_NOIR_AUTO_HOLD="on")
    with site.database():
        line = hold_challenge().deal.solution.split()
    rush(start(site.player("Token")), line)
    rush(start(site.person("Cookie")), line)
    assert table(site, "people") == {}

    honest = start(site.person("Honest"))
    for move in line[:25]:
        time.sleep(0.4)
        honest.play(move)
    honest.act("resign")
    assert table(site, "people") == {"Honest": ("person", False)}
    assert table(site, "programs") == {"Token": ("program", False)}
    assert table(site, "all")["Cookie"] == ("person", True)

    # The checks waited in the database, so a worker that starts later still makes them.
    site.stop()
    site.workers = True
    site.start()
    with site.database():
        eventually(lambda: not Check.objects.exclude(due_at=None).exists(), "the checks", 180)
        checked = Check.objects.filter(choices__gt=0).values_list("game__player__username")
        assert sorted(checked) == [("Cookie",), ("Honest",)]
        assert [flag.game.player.username for flag in Flag.objects.all()] == ["Cookie"]
