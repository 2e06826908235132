import asyncio
import json
import socket
import zlib
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.db import OperationalError, connections, transaction
from django.urls import path

from games.accounts.models import User
from games.core.http import streaming
from games.play.models import Game
from rouge_noir.server import handler
from rouge_noir.server.handler import Handler
from rouge_noir.urls import urlpatterns
from tests.support.dailies import hold_challenge, post_result
from tests.support.play import seal
from tests.support.site import SERVERS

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
        self.sent, self.inbox = asyncio.Queue(), asyncio.Queue()
        self.inbox.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/", "headers": headers}
        scope |= {"client": (address, 1)}
        self.task = asyncio.ensure_future(application(scope, self.inbox.get, self.send))

    async def send(self, message):
        self.sent.put_nowait(message)
        if message.get("more_body"):
            await self.sent.join()

    async def next_message(self):
        message = await self.sent.get()
        self.sent.task_done()
        return message

    async def status(self):
        """Once the first piece has been sent, if there is one."""
        status = (await self.next_message())["status"]
        while self.sent.empty():
            await asyncio.sleep(0.01)
        return status

    async def take(self):
        return (await self.next_message()).get("body", b"")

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
        assert made == [b"one", b"one"]
        await other.leave()
        assert [await slow.take() for _ in range(3)] == [b"one", b"two", b""]
        await slow.task

    serve(pieces, scenario)


def test_compressed_pieces_form_one_gzip_stream(serve):
    async def scenario(application):
        download = Download(application, headers=[(b"accept-encoding", b"gzip")])
        await download.status()
        body = b""
        while "body" in (message := await download.next_message()):
            body += message["body"]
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


def test_an_outage_leaves_the_answer_unfinished(serve):
    def pieces():
        yield b"one"
        raise OperationalError

    async def scenario(application):
        download = Download(application)
        await download.status()
        assert await download.take() == b"one"
        await download.task
        assert download.sent.empty()

    serve(pieces, scenario)


def test_a_reader_who_stalls_is_given_up_on(serve, monkeypatch):
    monkeypatch.setattr(handler, "STALLED_SECONDS", 0.05)

    async def scenario(application):
        download = Download(application)
        await download.status()
        await download.task
        assert (await download.take(), download.sent.empty()) == (b"one", True)

    serve(lambda: iter([b"one", b"two"]), scenario)


@pytest.fixture(params=SERVERS)
def long_day(request, new_site):
    """A site, the players of a long day, and its download, begun by a client that has paused."""
    site, players, actions = new_site(server=request.param, DATABASE_URL=""), 3, 80_000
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
        yield site, users, answer


def test_the_real_server_reads_a_day_only_as_fast_as_its_client(long_day):
    """The last player is renamed while the client pauses, and the file has the new name."""
    site, users, answer = long_day
    whole = site.visitor().get(answer.url)
    with site.database():
        User.objects.filter(pk=users[-1].pk).update(username="renamed")
    *_, last, end = map(json.loads, answer.read().splitlines())
    assert (last["player"], end["games"]) == ("renamed", len(users))
    assert whole.headers["Content-Encoding"] == "gzip"
    assert whole.content == answer.content.replace(b"renamed", b"player2")


def test_the_real_server_breaks_a_download_that_an_outage_cuts_short(long_day):
    site, _, answer = long_day
    with site.database(), connections["default"].cursor() as cursor:
        cursor.execute("ALTER TABLE play_action RENAME TO unreachable")
    with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
        answer.read()
