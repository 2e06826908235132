import pytest
from django.db import connection

from tests.support.deals import NUMBERED_WINS

LINE = NUMBERED_WINS["1"]


def test_kill_9_in_mid_game_loses_no_acknowledged_move_and_resends_are_harmless(new_site):
    site = new_site()
    owner = site.player()
    game = owner.new_game(deal="1")
    tab = owner.game_socket(game)
    for seq, move in enumerate(LINE[:100], 1):
        tab.send(type="move", seq=seq, move=move)
    acknowledged = tab.until(lambda state: state["seq"] == 40)["seq"]
    site.restart()

    tab = owner.game_socket(game)
    assert tab.last["seq"] >= acknowledged
    for seq, move in enumerate(LINE, 1):
        assert tab.ask(type="move", seq=seq, move=move)["type"] == "state"
    assert (tab.last["status"], tab.last["cards_home"], tab.last["seq"]) == ("won", 104, len(LINE))
    actions = owner.get(f"/api/v1/games/{game}/replay").json()["actions"]
    assert [action["move"] for action in actions] == LINE


def test_a_graceful_stop_answers_what_it_commits_and_asks_players_back(new_site):
    site = new_site()
    owner = site.player()
    game = owner.new_game(deal="1")
    tab = owner.game_socket(game)
    for seq, move in enumerate(LINE[:-1], 1):
        tab.send(type="move", seq=seq, move=move)
    tab.receive()
    assert site.stop() == 0
    assert tab.close_code() == 4012
    site.start()
    assert owner.game_socket(game).last["seq"] == tab.last["seq"]


def test_a_process_that_heard_nothing_reads_the_log_before_it_refuses(new_site):
    """With no Redis, neither process hears of the other's moves."""
    first = new_site()
    owner = first.player()
    game = owner.new_game(deal="1")
    here, there = owner.game_socket(game), owner.on(new_site(beside=first)).game_socket(game)
    here.play(*LINE[:3])
    there.send(type="move", seq=4, move=LINE[3])
    assert [there.receive()["seq"] for _ in range(4)] == [1, 2, 3, 4]

    here.send(type="undo", seq=4)
    refusal = here.until(lambda message: message["type"] == "refused")
    assert (refusal["code"], refusal["view"]) == ("stale", there.last["view"])


def test_sqlite_syncs_every_commit(db):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite only")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
