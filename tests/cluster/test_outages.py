"""Nobody waits for a PostgreSQL that is away, and nobody gives up on one that is only slow.
benchmarks/outages.py times the answers."""

import contextlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection

import psycopg
import pytest

from tests.support.programs import eventually
from tests.support.rounds import RaceEvent

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

CROWD = ["/healthz", "/daily", "/api/v1/games"] * 40
"""Were each to wait its turn for a timeout, the last would outlast the client's patience."""


@pytest.fixture(scope="session")
def limited_role(postgres):
    """A superuser has no limit. The role lasts as long as the server, since a worker that
    takes over another's tests may come to this module twice."""
    postgres.execute("CREATE ROLE limited LOGIN IN ROLE test")


@pytest.fixture(scope="module")
def site(site_factory, postgres, limited_role):
    site = site_factory(DATABASE_URL=postgres.new_database().replace("test@", "limited@")).start()
    yield site
    site.close()
    assert "Traceback" not in site.log, site.log


def status_for(site, owner, path):
    # A connection each, as httpx's pool is not safe under this many threads.
    with contextlib.closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as client:
        client.request("GET", path, headers=dict(owner.headers))
        return client.getresponse().status


@pytest.mark.parametrize("outage", ["paused", "stopped"])
def test_everyone_is_answered_during_an_outage(site, postgres, outage):
    owner = site.player()
    status_of = partial(status_for, site, owner)
    tab = owner.game_socket(owner.new_game(deal="1"))
    tab.play("deal")
    with ThreadPoolExecutor(len(CROWD)) as threads, getattr(postgres, outage)():
        statuses = threads.map(status_of, CROWD)
        assert tab.act("move", move="deal", id="second")["code"] == "unavailable"
        assert tab.act("resign")["code"] == "unavailable"
        assert set(statuses) == {503}

    eventually(lambda: owner.get("/healthz").is_success, "the recovery")
    # The pool has hardly a connection yet, so most of these must wait for one.
    with ThreadPoolExecutor(12) as threads:
        assert set(threads.map(status_of, CROWD[:12])) == {200}
    tab.send(type="move", seq=2, move="deal", id="second")
    assert tab.until(lambda state: state["seq"] == 2)["last_id"] == "second"


def test_a_move_that_waits_for_a_lock_is_not_taken_for_an_outage(site):
    owner = site.player()
    tab = owner.game_socket(owner.new_game(deal="1"))
    with psycopg.connect(site.settings["DATABASE_URL"]) as locker:
        locker.execute("LOCK TABLE play_action")
        tab.send(type="move", seq=1, move="deal")
        time.sleep(3.5)
    assert (tab.receive()["type"], tab.last["seq"]) == ("state", 1)


def test_slow_pages_leave_moves_their_connections(site, new_site):
    small = new_site(beside=site, ROUGE_NOIR_DATABASE_CONNECTIONS="8")
    owner = small.player()
    game = owner.new_game(deal="1")
    with contextlib.ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(12))
        locker = stack.enter_context(psycopg.connect(site.settings["DATABASE_URL"]))
        locker.execute("LOCK TABLE daily_standing")
        pages = threads.map(owner.get, ["/api/v1/daily/leaderboard"] * 12)
        waiting = "SELECT count(*) >= 1 FROM pg_locks WHERE NOT granted"
        eventually(lambda: locker.execute(waiting).fetchone()[0], "the pages to wait")
        assert owner.game_socket(game).play("deal")["seq"] == 1
    assert {page.status_code for page in pages} == {200}


def test_a_round_gets_back_the_time_in_which_its_database_was_away(site, postgres):
    event = RaceEvent(site.person(), site.person())
    event.wind(5)
    table = event.table(0)
    before = table.play(event.line[0])["seconds"]
    with postgres.stopped():
        time.sleep(7)
    eventually(lambda: event.players[0].get("/healthz").is_success, "the recovery")
    table.send(type="move", seq=2, move=event.line[1])
    assert table.until(lambda state: state["seq"] == 2)["seconds"] - before < 3


def test_a_database_with_no_connection_to_spare_is_no_outage_until_it_stops(site, postgres):
    def connections():
        rows = "SELECT pid, application_name FROM pg_stat_activity WHERE usename = 'limited'"
        with psycopg.connect(postgres.url("postgres")) as admin:
            return dict(admin.execute(rows).fetchall())

    owner = site.player()
    eventually(lambda: "watchdog" in connections().values(), "the watchdog")
    with ThreadPoolExecutor(5) as threads, psycopg.connect(site.settings["DATABASE_URL"]) as locker:
        locker.execute("LOCK TABLE daily_standing")
        threads.map(owner.get, ["/api/v1/daily/leaderboard"] * 5)
        waiting = "SELECT count(*) >= 5 FROM pg_locks WHERE NOT granted"
        eventually(lambda: locker.execute(waiting).fetchone()[0], "the pool to grow")
    before = connections()
    [probe] = [pid for pid, name in before.items() if name == "watchdog"]
    postgres.execute(f"SELECT pg_terminate_backend({probe})")
    # The pool renews its connections once, and may then make no more.
    eventually(lambda: len(connections().keys() - before.keys()) >= 3, "new connections")
    postgres.execute("ALTER ROLE limited CONNECTION LIMIT 0")
    try:
        time.sleep(2)
        assert owner.get("/api/v1/games").is_success
        # The watchdog now has no connection to lose.
        with ThreadPoolExecutor(len(CROWD)) as threads, postgres.stopped():
            assert set(threads.map(partial(status_for, site, owner), CROWD)) == {503}
    finally:
        postgres.execute("ALTER ROLE limited CONNECTION LIMIT -1")
