"""Each fault strikes under load. Leaving `running()` compares every acknowledged move with the
database, counts results and ratings, and runs `audit`."""

import contextlib
import socket
import sys

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from games.play.models import Deal
from tests.cluster.load import Load
from tests.support.metrics import METRICS_TOKEN, metric
from tests.support.programs import eventually

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def sites(site_factory, postgres, redis):
    first = site_factory(
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis.url,
        ROUGE_NOIR_METRICS_TOKEN=METRICS_TOKEN,
    )
    both = [first.start(), first.twin().start()]
    yield both
    for site in both:
        site.close()
    for site in both:
        assert "Traceback" not in site.log, site.log


def test_kill_9_of_a_web_process(sites):
    with Load(*sites).running() as load:
        sites[0].kill()
        load.wait_for_progress()
        sites[0].start()


def test_a_restart_of_redis(sites, redis):
    owner = sites[0].player()
    game = owner.new_game(deal="1")
    here, there = (owner.on(site).game_socket(game) for site in sites)
    with Load(*sites).running() as load:
        redis.stop()
        eventually(lambda: all(metric(site, "redis_down") for site in sites), "the outage to show")
        load.wait_for_progress()
        assert here.play("deal")["view"] == there.receive()["view"]
        assert owner.game_socket(owner.new_game()).play("deal")["seq"] == 1
        redis.start()
        eventually(lambda: not any(metric(site, "redis_down") for site in sites), "the recovery")
        assert there.play("deal")["view"] == here.receive()["view"]
    assert not any(player.refusals for player in load.players)


def test_a_restart_of_postgresql(sites, postgres):
    visitor = sites[0].visitor()
    with Load(*sites).running() as load:
        postgres.stop()
        try:
            page = visitor.get("/daily")
            load.wait_until_told_unavailable()
            health = visitor.get("/healthz")
        finally:
            postgres.start()
    assert (page.status_code, health.status_code) == (503, 503)
    assert "Your games are safe" in page.text
    assert visitor.get("/daily").status_code == 200


def test_postgresql_that_cannot_be_written(sites, postgres):
    def set_read_only(value):
        postgres.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        postgres.execute("SELECT pg_reload_conf()")

    with Load(*sites).running() as load:
        set_read_only("on")
        try:
            load.wait_until_told_unavailable()
            refusal = load.practising[0].client.post("/api/v1/games")
        finally:
            set_read_only("off")
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "5")


@needs_linux
def test_sqlite_on_a_full_disk(new_site):
    site = new_site(DATABASE_URL="")
    server = psutil.Process(site.process.pid)
    limits = server.rlimit(psutil.RLIMIT_FSIZE)
    with Load(site).running() as load:
        server.rlimit(psutil.RLIMIT_FSIZE, (8192, limits[1]))
        load.wait_until_told_unavailable()
        assert load.practising[0].client.post("/api/v1/games").status_code == 503
        server.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert "the database cannot be written" in site.log


def test_a_killed_solver_worker(new_site):
    site = new_site(ROUGE_NOIR_STOCK_SIZE="1")
    load = Load(site)
    site.kill()
    site.workers = True
    server = psutil.Process(site.start().process.pid)

    def pool_workers():
        with contextlib.suppress(psutil.Error):
            return [child for child in server.children() if child.cmdline()[-1:] == ["--child"]]

    with load.running(), site.database():
        [killed] = eventually(pool_workers)
        killed.kill()
        eventually(lambda: pool_workers() not in (None, [], [killed]), "a new worker")
        Deal.objects.filter(in_pool=True).delete()
    with site.database():
        eventually(Deal.objects.filter(in_pool=True).exists, "a new deal", seconds=180)

    children = server.children()
    site.kill()
    eventually(lambda: not any(map(is_alive, children)), "the workers to follow their parent")


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def test_a_client_that_never_reads(sites):
    owner = sites[0].player()
    handshake = (
        f"GET /ws/v1/games/{owner.new_game()} HTTP/1.1\r\nHost: 127.0.0.1:{sites[0].port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nAuthorization: Bearer {owner.token}\r\n\r\n"
    )
    frames = Frame(Opcode.TEXT, b"{").serialize(mask=True) * 30_000
    with Load(*sites).running(), socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", sites[0].port))
        deaf.sendall(handshake.encode())
        assert deaf.recv(12) == b"HTTP/1.1 101"
        with contextlib.suppress(ConnectionError):
            deaf.sendall(frames)
        eventually(lambda: metric(sites[0], "slow_readers_total") == 1, "it to be dropped")


def test_a_flood_of_bad_frames(sites, new_site):
    limited = new_site(
        beside=sites[0], ROUGE_NOIR_RATE_LIMITS="on", ROUGE_NOIR_ACTIONS_PER_SECOND="100"
    )
    owner = limited.player()
    flooder = owner.game_socket(owner.new_game())
    with Load(limited, sites[1]).running() as load:
        with contextlib.suppress(ConnectionClosed):
            # In bursts: a client that is still sending can lose the close code to a TCP reset.
            burst = ["{", b"\xff", '{"type": "move"}', "x" * 5000] * 15
            for _ in range(200):
                for frame in burst:
                    flooder.raw.send(frame)
                for _frame in burst:
                    flooder.receive()
        load.wait_for_progress()
        assert flooder.close_code() == 4429
    assert {message["code"] for message in flooder.heard[1:]} == {"malformed", "rate_limited"}
