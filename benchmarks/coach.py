"""Hints and moves on a real server, with and without reviews: python -m benchmarks.coach"""

import argparse
import os
import statistics
import tempfile
import time
from pathlib import Path

import django

from tests.support.programs import eventually
from tests.support.site import Site

REVIEWS = 15


def answer(player, job):
    while job["status"] in ("queued", "running"):
        time.sleep(0.1)
        job = player.get(f"/api/v1/coach/jobs/{job['id']}").json()
    return job["result"]


def follow_hints(player, deals, count):
    """Milliseconds for each hint to arrive, and for the move that it names to be acknowledged."""
    hints, moves = [], []
    while len(hints) < count:
        game_id = player.new_game(deal=next(deals))
        socket = player.game_socket(game_id)
        while len(hints) < count and socket.last["status"] == "playing":
            began = time.perf_counter()
            asked = player.post(f"/api/v1/games/{game_id}/coach/hint?wait=true").raise_for_status()
            move = answer(player, asked.json())["move"]
            answered = time.perf_counter()
            if move is None:
                break
            socket.play(move)
            hints.append(1000 * (answered - began))
            moves.append(1000 * (time.perf_counter() - answered))
    return hints, moves


def report(title, hints, moves):
    for name, times in (("hint", hints), ("move", moves)):
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"{title}: {name} median {statistics.median(times):.1f} ms, p95 {slow:.1f} ms")


def measure(site, count):
    player, deals = site.player(), iter(range(1001, 10**6))

    def ask(kind, deal):
        return player.post(f"/api/v1/coach/{kind}", json={"deal": deal, "moves": ["deal"] * 7})

    for kind in ("hint", "review"):
        answer(player, eventually(lambda k=kind: (r := ask(k, 1)).is_success and r.json()))
    report("No reviews", *follow_hints(player, deals, count))
    reviews = [ask("review", deal).json()["id"] for deal in range(2, 2 + REVIEWS)]
    report("Reviews running", *follow_hints(player, deals, count))
    if player.get(f"/api/v1/coach/jobs/{reviews[-1]}").json()["status"] == "done":
        raise SystemExit("The reviews ended before the measurement did. Use fewer --hints.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=200)
    count = max(2, parser.parse_args().hints)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as directory:
        site = Site(Path(directory), workers=True, ROUGE_NOIR_STOCK_SIZE="1").start()
        try:
            measure(site, count)
        finally:
            site.close()


if __name__ == "__main__":
    main()
