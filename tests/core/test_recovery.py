"""What runs for the life of a process outlasts any one failure."""

import asyncio
import errno
from concurrent.futures import ThreadPoolExecutor

from games.core.jobs import supervisor, workers
from games.core.realtime import relay, socket_counts
from games.core.realtime.hub import Hub
from tests.support.programs import eventually


def test_the_relay_reconnects_after_an_error_that_nobody_foresaw(monkeypatch):
    failures = [asyncio.CancelledError(), KeyError("from")]

    async def stay_connected():
        raise failures.pop()

    monkeypatch.setattr(relay, "_RETRY_SECONDS", 0)
    carrier = relay.Relay((), lambda *_: None)
    monkeypatch.setattr(carrier, "_stay_connected", stay_connected)
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, carrier.run()).exception()
    assert (failures, carrier.is_down) == ([], True)


def test_a_worker_that_could_not_be_started_is_tried_again(monkeypatch):
    started = []

    def spawn(name, on_demand):
        started.append(name)
        raise OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(supervisor, "_RESTART_SECONDS", 0.01)
    job = workers.Job("stock", processes=1, kept_warm=True)
    monkeypatch.setattr(supervisor, "all_jobs", lambda: [job])
    monkeypatch.setattr(supervisor, "_spawn", spawn)
    boss = supervisor.Supervisor()
    boss.start()
    try:
        eventually(lambda: len(started) > 1 or not boss._thread.is_alive())
    finally:
        boss.stop()
    assert started[:2] == ["stock", "stock"]


def test_feeds_are_told_when_a_silent_process_loses_its_sockets(monkeypatch):
    monkeypatch.setattr(socket_counts, "hub", hub := Hub())
    counts, heard = socket_counts.SocketCounts(), []
    hub.subscribe(socket_counts.CORRECTED, lambda _: heard.append(counts.count("race:1:ada")))
    hub.deliver("socket-counts-change", ("another process", "race:1:ada", 1))
    monkeypatch.setattr(socket_counts, "_SILENCE_SECONDS", -1)
    counts.tick()
    assert heard == [0]
