import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.signals import request_finished
from django.db import connection
from django.http import HttpResponse
from django.urls import re_path
from django.utils import translation

from rouge_noir.server import threads
from rouge_noir.server.handler import Handler

SIGN_IN = "/accounts/login/"


class Request:
    def __init__(self, application, path, method="GET", headers=()):
        self.inbox, self.sent = asyncio.Queue(), asyncio.Queue()
        self.inbox.put_nowait({"type": "http.request"})
        query = b"slow" if path.endswith("?slow") else b""
        scope = {"type": "http", "method": method, "path": path.removesuffix("?slow")}
        scope |= {"headers": headers, "query_string": query}
        self.task = asyncio.ensure_future(application(scope, self.inbox.get, self.sent.put))

    async def answer(self):
        start, body = await self.sent.get(), await self.sent.get()
        self.headers = {name.decode(): value.decode() for name, value in start["headers"]}
        self.text = body["body"].decode()
        return start["status"]


class Server:
    """One thread for each pool. A request for `?slow` lasts until `may_end` is set."""

    def __init__(self):
        self.begun, self.may_end = [], threading.Event()

    def view(self, request):
        self.begun.append(request.path)
        if "slow" in request.GET:
            self.may_end.wait(60)
        language = translation.get_language()
        translation.activate("fr")
        return HttpResponse(language)

    def send(self, *arguments, **options):
        return Request(self.application, *arguments, **options)

    async def block(self, path, method="GET"):
        request = self.send(f"{path}?slow", method)
        while path not in self.begun:
            await asyncio.sleep(0.01)
        return request

    def run(self, scenario):
        async def main():
            self.application = Handler(3)
            try:
                await asyncio.wait_for(scenario(), 60)
            finally:
                self.may_end.set()

        with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
            thread.submit(asyncio.run, main()).result()


@pytest.fixture
def server(settings, transactional_db):
    server = Server()
    settings.MIDDLEWARE, settings.ROOT_URLCONF = [], (re_path("", server.view),)
    return server


def test_a_crowd_signing_in_delays_no_page_or_probe_and_the_rest_are_told_at_once(server):
    async def scenario():
        admitted = [await server.block(SIGN_IN, "POST")]
        admitted += [server.send(SIGN_IN, "POST") for _ in range(threads.PASSWORDS_WAITING)]
        late = server.send(SIGN_IN, "POST")

        assert await late.answer() == 503
        assert 2 <= int(late.headers["Retry-After"]) <= 6
        assert ("X-Busy" in late.headers, "Refresh" in late.headers) == (True, False)
        assert "nothing was changed" in late.text
        for path in ("/healthz", "/daily", SIGN_IN):
            assert await server.send(path).answer() == 200
        server.may_end.set()
        assert {await each.answer() for each in admitted} == {200}
        assert await server.send(SIGN_IN, "POST").answer() == 200

    server.run(scenario)


def test_once_a_page_has_waited_too_long_the_next_are_told_to_retry(server, monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 0)

    async def scenario():
        await server.block("/")
        waiting = server.send("/daily")
        await asyncio.sleep(0.02)
        page = server.send("/daily", headers=[(b"accept-language", b"fr")])
        call = server.send("/api/v1/daily")

        assert [await page.answer(), await call.answer()] == [503, 503]
        assert page.headers["Refresh"] == page.headers["Retry-After"]
        assert '<html lang="fr"' in page.text
        assert call.text == '{"detail": "The site is busy just now. Try again in a moment."}'
        assert await server.send("/healthz").answer() == 200
        server.may_end.set()
        assert await waiting.answer() == 200

    server.run(scenario)


def test_an_abandoned_request_is_not_begun_or_else_gives_its_connection_back(server):
    """Django returns a thread's connection on `request_finished`."""

    def finished(**_):
        server.begun.append("finished")

    async def scenario():
        running, waiting = await server.block("/running"), server.send("/waiting")
        await asyncio.sleep(0.02)
        running.task.cancel()  # as daphne does
        waiting.inbox.put_nowait({"type": "http.disconnect"})
        await waiting.task
        server.may_end.set()
        await server.send("/next").answer()

    request_finished.connect(finished)
    server.run(scenario)
    request_finished.disconnect(finished)
    assert server.begun == ["/running", "finished", "/next", "finished"]


def test_a_request_inherits_nothing_from_the_last_on_its_thread(server, settings):
    async def scenario():
        for request in (server.send("/"), server.send("/")):
            await request.answer()
            assert request.text == settings.LANGUAGE_CODE

    server.run(scenario)


@pytest.mark.parametrize(("turn", "wait", "begins"), [(0.05, 30, True), (60, 0.1, False)])
def test_pages_take_turns_but_do_not_wait_long_for_a_slow_one(
    server, monkeypatch, turn, wait, begins
):
    async def scenario():
        server.application = Handler(5)
        await server.block("/slow")
        if connection.vendor != "sqlite":
            await server.block("/also-slow")
        second = server.send("/second")
        done, _ = await asyncio.wait([second.task], timeout=wait)
        assert bool(done) == begins
        server.may_end.set()
        assert await second.answer() == 200

    monkeypatch.setattr(threads, "TURN_SECONDS", turn)
    server.run(scenario)
