"""How long answers take while PostgreSQL is stopped or paused: `python -m benchmarks.outages`."""

import contextlib
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import django

from tests.support.programs import eventually
from tests.support.services import Postgres
from tests.support.site import Site

PATHS = ["/healthz", "/daily", "/api/v1/games"]
OF_EACH = 10


def seconds(ask):
    began = time.perf_counter()
    ask()
    return time.perf_counter() - began


def measure(site, outage):
    owner = site.player()
    tabs = [owner.game_socket(owner.new_game(deal="1")) for _ in range(OF_EACH)]
    asks = {path: [partial(owner.get, path)] * OF_EACH for path in PATHS}
    asks["move"] = [partial(tab.act, "move", move="deal") for tab in tabs]
    with ThreadPoolExecutor(OF_EACH * len(asks)) as threads, outage():
        for when in "at first", "later":
            times = {name: threads.map(seconds, each) for name, each in asks.items()}
            slowest = ", ".join(f"{name} {max(each):.2f} s" for name, each in times.items())
            print(f"{outage.__name__}, {when}: {slowest}")
    back = seconds(lambda: eventually(lambda: owner.get("/healthz").is_success))
    print(f"healthy again after {back:.2f} s")


with tempfile.TemporaryDirectory() as data, contextlib.ExitStack() as stack:
    os.environ.update(DJANGO_SETTINGS_MODULE="rouge_noir.settings", ROUGE_NOIR_DATA_DIR=data)
    django.setup()
    stack.callback((postgres := Postgres()).remove)
    site = Site(Path(data), DATABASE_URL=postgres.new_database(empty=True))
    stack.callback(site.close)
    site.start()
    print(f"The slowest of {OF_EACH} of each kind, all asked at once")
    for outage in postgres.paused, postgres.stopped:
        measure(site, outage)
