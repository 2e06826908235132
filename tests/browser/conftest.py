import subprocess
import sys

import pytest
from playwright.sync_api import expect

from games.coach.models import Job
from games.core.models import Heartbeat
from tests.support.chromium import DESKTOP, chromium
from tests.support.programs import ROOT, eventually

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """A page in a browser profile of its own: `new_page(**PHONE)`, or any context options.

    Motion is reduced and service workers are blocked unless the options say otherwise. An
    uncaught error or a breach of the content security policy fails the test.
    """
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        defaults = {**DESKTOP, "reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(**{**defaults, **options})
        context.on("weberror", lambda failure: faults.append(failure.error.stack))
        context.on("console", note_breach)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def coach_workers(shared_site):
    """The coach's queues alone, since the pool would only take time from them."""
    code = (
        "from games.coach.workers import *; from games.core.jobs.workers import work; "
        "work([Hints(), Outlooks(), Reviews()])"
    )
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "--command", code]
    worker = subprocess.Popen(command, env=shared_site.environment, stdin=subprocess.PIPE)
    try:
        with shared_site.database():
            eventually(Heartbeat.objects.exists, "the worker", 120)
        yield
    finally:
        worker.communicate()
        with shared_site.database():
            Heartbeat.objects.all().delete()
            Job.objects.all().delete()


@pytest.fixture
def wake_locks():
    """Counts a page's wake locks, which a headless browser refuses. Gives a check of them."""

    def watch(page):
        page.add_init_script("""
          window.wakeLocks = 0;
          navigator.wakeLock.request = async () => {
            window.wakeLocks++;
            return { released: false, release: async () => void window.wakeLocks-- };
          };
        """)
        return lambda held: eventually(lambda: page.evaluate("wakeLocks") == int(held), seconds=20)

    return watch
