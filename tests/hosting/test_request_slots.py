import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.http import HttpResponse
from django.urls import path

from rouge_noir.request_slots import with_request_slots


@pytest.mark.django_db(transaction=True)
def test_an_abandoned_request_keeps_its_slot_and_then_gives_its_connection_back(settings):
    """Django closes a thread's connection on `request_finished`."""
    events, may_end = [], threading.Event()

    def slow(request):
        events.append(("began", threading.get_ident()))
        may_end.wait(60)
        return HttpResponse()

    def finished(**_):
        events.append(("finished", threading.get_ident()))

    async def abandon_one_and_send_another():
        application = with_request_slots(ASGIHandler(), 1)

        def send_request():
            inbox = asyncio.Queue()
            inbox.put_nowait({"type": "http.request"})
            scope = {"type": "http", "method": "GET", "path": "/", "headers": []}
            return inbox, asyncio.ensure_future(application(scope, inbox.get, asyncio.Queue().put))

        inbox, abandoned = send_request()
        while not events:
            await asyncio.sleep(0.01)
        inbox.put_nowait({"type": "http.disconnect"})
        abandoned.cancel()  # as daphne does
        _, waiting = send_request()
        await asyncio.sleep(0.1)
        may_end.set()
        await waiting

    settings.MIDDLEWARE, settings.ROOT_URLCONF = [], (path("", slow),)
    request_finished.connect(finished)
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        thread.submit(asyncio.run, abandon_one_and_send_another()).result()
    request_finished.disconnect(finished)
    assert [name for name, _ in events] == ["began", "finished"] * 2
    assert events[0][1] == events[1][1]
