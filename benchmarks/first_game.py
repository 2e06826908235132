"""What a newcomer on a slow phone waits for: python -m benchmarks.first_game

Bytes are counted on the wire, headers included, from an empty cache. A move's time runs from the
touch that completes it to the end of the first frame in which its cards are on their way. The frame
in which the whole table has caught up is timed too. The phone is Chromium at 360x640 with its CPU
slowed four times, behind a relay that adds a 300 ms round trip to pages and sockets.
"""

import argparse
import contextlib
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import django
from django.conf import settings

from benchmarks.slow_link import SlowLink
from tests.browser.board_driver import BoardDriver
from tests.support.chromium import PHONE, chromium
from tests.support.deals import NUMBERED_WINS
from tests.support.programs import eventually
from tests.support.site import Site

MOST_KILOBYTES = 100
MOST_MILLISECONDS = 50
CPU_SLOWDOWN = 4
ROUND_TRIP_SECONDS = 0.3
THINKING_MS = 600

TIME_NEXT_MOVE = """(board) => {
  const cards = (read) => () => [...board.querySelectorAll(".playing-card")].map(read).join();
  const timeChangeOf = (picture, times) => {
    const before = picture();
    const timing = new AbortController();
    const watchFrame = (start, frames) => requestAnimationFrame(() => {
      if (start !== touched || timing.signal.aborted) return;
      if (picture() === before) return frames > 1 && watchFrame(start, frames - 1);
      timing.abort();
      // A message posted from here arrives once the frame's layout and paint are done.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => times.push(performance.now() - start);
      channel.port2.postMessage(null);
    });
    let touched;
    const onTouch = (event) => watchFrame((touched = event.timeStamp), 20);
    addEventListener("pointerup", onTouch, { capture: true, signal: timing.signal });
  };
  timeChangeOf(cards((card) => card.style.translate), (window.moveTimes ??= []));
  timeChangeOf(cards((card) => card.dataset.in), (window.tableTimes ??= []));
}"""


@contextlib.contextmanager
def slow_phone(browser, site, player, **options):
    with browser.new_context(**PHONE, **options) as context:
        page = context.new_page()
        if player:
            player.sign_in(page)
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.set_default_timeout(120_000)
        yield page, SlowLink(site.port, ROUND_TRIP_SECONDS)


def wait_until_playable(page):
    page.locator('.table[data-status="playing"] [data-in]').first.wait_for(state="attached")


def first_visit(browser, site, player, language):
    """Seconds until playable, then kilobytes for the page, and with the offline copy too."""
    with slow_phone(browser, site, player, locale=language) as (page, link):
        # The worker waits until the page has been weighed.
        page.add_init_script("""{
          const workers = navigator.serviceWorker, register = workers.register.bind(workers);
          const allowed = new Promise((resolve) => { window.allowWorker = resolve; });
          workers.register = (url) => allowed.then(() => register(url));
        }""")
        started = time.monotonic()
        page.goto(link.url + ("/play" if player else "/"), wait_until="commit")
        wait_until_playable(page)
        seconds = time.monotonic() - started
        page.wait_for_load_state("networkidle")
        page_bytes = link.received
        page.evaluate("allowWorker()")
        eventually(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the worker")
        return seconds, page_bytes / 1000, link.received / 1000


def move_times(browser, site, player, count):
    deal, line = next(iter(NUMBERED_WINS.items()))
    moves = line[:count]
    with slow_phone(browser, site, player, service_workers="block") as (page, link):
        page.goto(f"{link.url}/deal/{deal}", wait_until="commit")
        wait_until_playable(page)
        page.wait_for_load_state("networkidle")
        board = BoardDriver(page)
        for move in moves:
            board.root.evaluate(TIME_NEXT_MOVE)
            board.play(move, by="touch")
            page.wait_for_timeout(THINKING_MS)
        times, whole = page.evaluate("[moveTimes, tableTimes]")
    seen = min(len(times), len(whole))
    assert len(times) == len(whole) == len(moves), f"{seen} of {len(moves)} moves were drawn."
    return times, whole


def report(name, visits, timings):
    times, whole = timings
    for language, (seconds, kilobytes, with_worker) in visits.items():
        print(
            f"{name}, {language}: {kilobytes:.1f} KB, playable in {seconds:.1f} s; "
            f"{with_worker:.1f} KB with the offline copy."
        )
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"  Input to first frame over {len(times)} moves: median "
        f"{statistics.median(times):.0f} ms, p95 {p95:.0f} ms, first {times[0]:.0f} ms, "
        f"worst {max(times):.0f} ms.\n  To the whole table: median "
        f"{statistics.median(whole):.0f} ms, worst {max(whole):.0f} ms.",
        flush=True,
    )
    return all(visit[1] < MOST_KILOBYTES for visit in visits.values()) and p95 <= MOST_MILLISECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=60, help="how many moves to time (2 or more)")
    parser.add_argument(
        "--languages", nargs="*", metavar="CODE", help="whose first visit to weigh (default: all)"
    )
    options = parser.parse_args()
    count = max(2, options.moves)
    with tempfile.TemporaryDirectory() as directory:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="rouge_noir.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="true",
            ROUGE_NOIR_DATA_DIR=directory,
        )
        django.setup()
        languages = dict(settings.LANGUAGES) if options.languages is None else options.languages
        with contextlib.closing(Site(Path(directory)).start()) as site, chromium() as browser:
            print(f"{CPU_SLOWDOWN}x slower CPU, {ROUND_TRIP_SECONDS * 1000:.0f} ms round trip")
            met = [
                report(
                    name,
                    {code: first_visit(browser, site, player, code) for code in languages},
                    move_times(browser, site, player, count),
                )
                for name, player in (("Guest", None), ("Signed in", site.player()))
            ]
    print(
        f"Under {MOST_KILOBYTES} KB, and p95 within {MOST_MILLISECONDS} ms:",
        "yes" if all(met) else "no",
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
