import asyncio
import json
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from django.db import OperationalError, connections, transaction
from django.urls import path

from games.accounts.models import User
from games.core.http import streaming
from games.play.models import Game
from rouge_noir.server import readers
from rouge_noir.server.handler import Handler
from rouge_noir.urls import urlpatterns
from tests.support.dailies import hold_challenge, post_result
from tests.support.play import seal

# Far more than the kernel buffers for a connection.
LONG_LOG = """
    WITH RECURSIVE counted(seq) AS (SELECT 2 UNION ALL SELECT seq + 1 FROM counted WHERE seq < %s)
    INSERT INTO play_action (game_id, seq, kind, move, client_id, at_ms, elapsed_ms, moves,
        cards_home, face_down, rows_left)
    SELECT %s, seq, 'move', 't1-t2', '', 0, seq, seq, 0, 0, 0 FROM counted
"""


class Download:
    """A request for /, by a reader who takes a piece only when told to."""

    def __init__(self, application, address="10.0.0.1", headers=()):
        self.sent, self.inbox, self.appetite = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()
        self.waiting, self.dropped = asyncio.Event(), False
        self.inbox.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/", "headers": headers}
        scope |= {"client": (address, 1), streaming.READER: self}
        self.task = asyncio.ensure_future(application(scope, self.inbox.get, self.sent.put))

    async def caught_up(self):
        self.waiting.set()
        return await self.appetite.get()

    def drop(self):
        self.dropped = True

    async def status(self):
        status = (await self.sent.get())["status"]
        await (self.waiting.wait() if status == 200 else self.task)
        return status

    async def take(self):
        self.appetite.put_nowait(True)
        return (await self.sent.get()).get("body", b"")

    async def leave(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        await self.task


@pytest.fixture
def serve(settings, transactional_db):
    """Runs `scenario` against Django with a single thread, whose one view streams `pieces()`."""

    def run(pieces, scenario):
        def view(request):
            User.objects.exists()
            return streaming.streamed_file(request, pieces(), name="a", content_type="text/plain")

        async def main():
            await asyncio.wait_for(scenario(Handler(1)), 60)

        settings.MIDDLEWARE = [
            "django.middleware.gzip.GZipMiddleware",
            "rouge_noir.middleware.RefusalPages",
        ]
        settings.ROOT_URLCONF = (path("", view), *urlpatterns)
        with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
            thread.submit(asyncio.run, main()).result()

    return run


def test_a_slow_reader_holds_no_thread_and_nothing_is_made_ahead(serve):
    made = []

    def pieces():
        for piece in (b"one", b"two"):
            made.append(piece)
            yield piece

    async def scenario(application):
        slow, other = Download(application), Download(application)
        assert [await slow.status(), await other.status()] == [200, 200]
        assert (await slow.take(), made) == (b"one", [b"one"])
        await other.leave()
        assert [await slow.take(), await slow.take()] == [b"two", b""]
        await slow.task

    serve(pieces, scenario)


def test_compressed_pieces_form_one_gzip_stream(serve):
    async def scenario(application):
        download = Download(application, headers=[(b"accept-encoding", b"gzip")])
        await download.status()
        body = b"".join([await download.take() for _ in range(4)])
        assert zlib.decompressobj(wbits=31).decompress(body) == b"onetwo"
        await download.task

    serve(lambda: iter([b"one", b"two"]), scenario)


def test_downloads_at_once_are_limited_and_one_that_leaves_makes_room(serve, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(streaming, "AT_ONCE", 2)
    monkeypatch.setattr(streaming, "AT_ONCE_PER_ADDRESS", 1)

    async def scenario(application):
        downloads = []

        async def start(number):
            downloads.append(Download(application, f"10.0.0.{number}"))
            return await downloads[-1].status()

        assert [await start(number) for number in (1, 1, 2, 3)] == [200, 429, 200, 503]
        await downloads[0].leave()
        assert await start(1) == 200
        for download in downloads:
            await download.leave()

    serve(lambda: iter([b"one"]), scenario)


def test_an_outage_breaks_the_connection(serve):
    def pieces():
        yield b"one"
        raise OperationalError

    async def scenario(application):
        download = Download(application)
        await download.status()
        assert (await download.take(), download.dropped) == (b"one", False)
        await download.take()
        assert download.dropped
        await download.task

    serve(pieces, scenario)


def test_a_reader_is_waited_for_and_then_dropped(monkeypatch):
    aborted = []
    transport = SimpleNamespace(connected=1, dataBuffer=b"", _tempDataLen=readers.UNSENT_BYTES + 1)
    transport.abortConnection = lambda: aborted.append(True)

    async def scenario():
        waiting = asyncio.ensure_future(readers.HttpReader(transport).caught_up())
        await asyncio.sleep(0)
        assert not waiting.done()
        transport._tempDataLen = 0
        assert (await waiting, aborted) == (True, [])
        transport._tempDataLen = readers.UNSENT_BYTES + 1
        monkeypatch.setattr(readers, "STALLED_SECONDS", 0)
        assert (await readers.HttpReader(transport).caught_up(), aborted) == (False, [True])

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, scenario()).result()


def test_the_real_server_reads_a_day_only_as_fast_as_its_client(new_site):
    """The last player is renamed while the client pauses, and the file has the new name."""
    site, players, actions = new_site(), 3, 80_000
    with site.database(), transaction.atomic():  # or the server would close yesterday's games
        challenge = hold_challenge(1)
        users = [User.objects.create_user(f"player{n}") for n in range(players)]
        games = [post_result(challenge, user, 0).game for user in users]
    with site.database():
        Game.objects.update(moves=actions)
        with connections["default"].cursor() as cursor:
            for game in games[:-1]:
                cursor.execute(LONG_LOG, [actions, game.pk])
        seal(challenge.deal)
    url = f"{site.url}/daily/{challenge.day}/games"
    small_window = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]
    with (
        httpx.Client(transport=httpx.HTTPTransport(socket_options=small_window)) as client,
        client.stream("GET", url, headers={"Accept-Encoding": "identity"}, timeout=60) as answer,
    ):
        whole = site.visitor().get(url)
        with site.database():
            User.objects.filter(pk=users[-1].pk).update(username="renamed")
        *_, last, end = map(json.loads, answer.read().splitlines())
    assert (last["player"], end["games"]) == ("renamed", players)
    assert whole.headers["Content-Encoding"] == "gzip"
    assert whole.content == answer.content.replace(b"renamed", b"player2")
