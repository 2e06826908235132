"""A stranger's move, race, hint and review while one address uses all that it may.

The limits are the defaults. The same stranger on the quiet site is the baseline.
"""

import contextlib
import itertools
import threading
import time
from statistics import median

from django.db import connection

from benchmarks.server.stacks import running_site
from games.engine import Position
from games.play import pool
from tests.coach.known_games import HASTY_DEAL, HASTY_MOVES
from tests.support.programs import eventually

SECONDS = 45
GUESTS = 4
LONGEST = 5000
_SPRINT = {"format": "sprint", "level": 1}
_fresh = itertools.count(1)


def guest_at(site, address):
    browser = site.visitor()
    browser.headers["X-Forwarded-For"] = address
    offer = browser.get("/api/v1/guests/nickname").json()
    for _ in range(2):  # signing in changes the token
        browser.headers["X-CSRFToken"] = browser.cookies["rouge_noir_csrf"]
        browser.post("/api/v1/guests", json=offer).raise_for_status()
    return browser


def longest_game():
    """A deal, and a card moved to and fro until the log is full."""
    for deal in itertools.count(1):
        start = Position.deal(deal)
        for first in start.legal_moves():
            for there in (position := start.play(first)).legal_moves():
                for back in (after := position.play(there)).legal_moves():
                    if after.play(back) == position:
                        moves = [first, *[there, back] * (LONGEST // 2 - 1)]
                        return {"deal": deal, "moves": list(map(str, moves))}
    return None


def hog(guest, is_over):
    """Starts and leaves sprints, and carries on from a long game, as fast as it is let."""
    long_game = guest.post("/api/v1/games", json=longest_game()).json()["id"]
    positions = itertools.count(LONGEST - 1, -1)
    while not is_over.wait(0.02):
        race = guest.post("/api/v1/races/computer", json=_SPRINT)
        if race.is_success:
            guest.post(f"/api/v1/races/{race.json()['id']}/leave")
        guest.post(f"/api/v1/games/{long_game}/carry-on", json={"position": next(positions)})


def answered(stranger, kind, **game):
    job = stranger.post(f"/api/v1/coach/{kind}?wait=true", json=game).raise_for_status().json()
    while job["status"] != "done":
        assert job["status"] != "failed", job
        time.sleep(0.05)
        job = stranger.get(f"/api/v1/coach/jobs/{job['id']}").json()


def sprint(stranger):
    while (answer := stranger.post("/api/v1/races/computer", json=_SPRINT)).status_code == 503:
        time.sleep(int(answer.headers["Retry-After"]))
    stranger.post(f"/api/v1/races/{answer.raise_for_status().json()['id']}/leave")


def time_a_stranger(site, name, seconds):
    times = {"move": [], "sprint": [], "hint": [], "review": []}

    @contextlib.contextmanager
    def timed(what):
        began = time.perf_counter()
        yield
        times[what].append(1000 * (time.perf_counter() - began))

    mover, until = site.player(), time.monotonic() + seconds
    while time.monotonic() < until:
        number = next(_fresh)
        stranger = guest_at(site, f"198.51.100.{number}")
        tab = mover.game_socket(mover.new_game())
        for _ in range(20):
            with timed("move"):
                tab.act("undo") if tab.last["can_undo"] else tab.play("deal")
            time.sleep(0.05)
        tab.close()
        with timed("sprint"):
            sprint(stranger)
        with timed("hint"):
            answered(stranger, "hint", deal=number)
        with timed("review"):  # a move shorter each time, so that no answer is stored
            answered(stranger, "judgement", deal=HASTY_DEAL, moves=HASTY_MOVES[:-number])
    told = (f"{what} {median(ms):.0f} ({max(ms):.0f})" for what, ms in times.items())
    print(f"  {name}, median (worst) ms of {len(times['hint'])} rounds: {', '.join(told)}")


def stored_bytes(site):
    sizes = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with site.database(), connection.cursor() as cursor:
        cursor.execute(sizes[connection.vendor])
        return cursor.fetchone()[0]


async def run(stack, options):
    defaults = {"ROUGE_NOIR_RATE_LIMITS": "on", "ROUGE_NOIR_PROXIES": "1"}
    with running_site(stack, workers=True, **defaults) as site:
        with site.database():
            eventually(lambda: pool.sprint_deals().count() >= 12, "the pool", 600)
        for kind in ("hint", "judgement"):
            answered(site.visitor(), kind, deal=999)
        time_a_stranger(site, "quiet", SECONDS / 3)

        before, is_over = stored_bytes(site), threading.Event()
        guests = [guest_at(site, "192.0.2.1") for _ in range(GUESTS)]
        for deal in range(100, 130):
            review = {"deal": deal, "moves": ["deal"] * 6}
            site.visitor().post("/api/v1/coach/review", json=review, headers=guests[0].headers)
        threads = [threading.Thread(target=hog, args=(guest, is_over)) for guest in guests]
        for thread in threads:
            thread.start()
        try:
            time_a_stranger(site, "beside it", SECONDS)
        finally:
            is_over.set()
            for thread in threads:
                thread.join()
        print(f"  the site grew by {(stored_bytes(site) - before) / 1e6:.0f} MB meanwhile")
