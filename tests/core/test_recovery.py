"""What runs for the life of a process outlasts any one failure."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from games.core.realtime import relay, socket_counts
from games.core.realtime.hub import Hub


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


def test_feeds_are_told_when_a_silent_process_loses_its_sockets(monkeypatch):
    monkeypatch.setattr(socket_counts, "hub", hub := Hub())
    counts, heard = socket_counts.SocketCounts(), []
    hub.subscribe(socket_counts.CORRECTED, lambda _: heard.append(counts.count("race:1:ada")))
    hub.deliver("socket-counts-change", ("another process", "race:1:ada", 1))
    monkeypatch.setattr(socket_counts, "_SILENCE_SECONDS", -1)
    counts.tick()
    assert heard == [0]
