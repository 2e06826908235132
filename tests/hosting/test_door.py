"""How sockets are let in, and how their first reads are shared."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from games.core.db.batches import Batched
from rouge_noir.server import door

HANDSHAKE = (
    "GET /ws/v1/games/{} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def run(work):
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        return thread.submit(asyncio.run, work).result()


def test_in_a_crowd_running_clocks_go_first_and_those_who_left_not_at_all(monkeypatch):
    monkeypatch.setattr(door, "on_the_clock", lambda game_ids: {"70", "99"} & set(game_ids))
    entered = []

    def build(address):
        return SimpleNamespace(makeConnection=id, dataReceived=lambda _: entered.append(address))

    async def crowd():
        http = SimpleNamespace(buildProtocol=None)
        door.Door(http, SimpleNamespace(buildProtocol=build))
        for number in range(100):
            arrival = http.buildProtocol(number)
            arrival.makeConnection(SimpleNamespace(abortConnection=None))
            arrival.dataReceived(HANDSHAKE.format(number).encode())
            if number == 0:
                arrival.connectionLost()
        async with asyncio.timeout(30):
            while len(entered) < 99:
                await asyncio.sleep(0.01)

    run(crowd())
    assert entered == [70, 99, *range(1, 70), *range(71, 99)]


@pytest.mark.parametrize("cut", [0, 30])
def test_a_handshake_is_answered_whole_or_in_pieces(site, cut):
    handshake = HANDSHAKE.format("none").encode()
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as link:
        link.sendall(handshake[:cut])
        time.sleep(0.1)
        link.sendall(handshake[cut:])
        assert link.recv(12) == b"HTTP/1.1 101"


def ask_together(read, questions):
    async def ask():
        batched = Batched(read)
        return await asyncio.gather(*map(batched, questions), return_exceptions=True)

    return run(ask())


def test_questions_share_a_read_and_a_bad_one_fails_alone():
    reads = []

    def read(numbers):
        reads.append(numbers)
        return [6 // number for number in numbers]

    assert (ask_together(read, [1, 2, 3]), len(reads)) == ([6, 3, 2], 1)
    first, bad, last = ask_together(read, [1, 0, 3])
    assert (first, type(bad), last) == (6, ZeroDivisionError, 2)


def test_an_outage_is_waited_for_once_however_many_ask():
    reads = []

    def read(numbers):
        reads.append(numbers)
        raise OperationalError

    assert {type(each) for each in ask_together(read, range(120))} == {OperationalError}
    assert len(reads) == 1
