"""How soon the board alone draws a move on a slow phone: python -m benchmarks.board"""

import argparse
import json
import statistics

from games.engine import Move, Position
from tests.browser.board_harness import Harness
from tests.support.chromium import PHONE, chromium
from tests.support.deals import NUMBERED_WINS

# A message posted from an animation frame arrives just after that frame is painted.
STOPWATCH = """() => addEventListener("pointerup", (event) => {
  console.timeStamp("released");
  window.drawn = new Promise((resolve) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      console.timeStamp("drawn");
      resolve(performance.now() - event.timeStamp);
    };
    channel.port2.postMessage(null);
  }));
}, {capture: true})"""
SETTLED = "Promise.allSettled(document.getAnimations().map(({finished}) => finished)).then(() => 0)"


def processor_times(trace):
    """Milliseconds of main-thread time for each release, which other programs disturb less."""
    stamps = {"released": [], "drawn": []}
    for event in sorted(trace["traceEvents"], key=lambda event: event["ts"]):
        if event["name"] == "TimeStamp":
            stamps[event["args"]["data"]["message"]].append(event["tts"] / 1000)
    return [end - start for start, end in zip(*stamps.values(), strict=True)]


def summary(times):
    slow = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.0f} ms, p95 {slow:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=int, default=4)
    parser.add_argument("--moves", type=int, default=60)
    options = parser.parse_args()
    line = NUMBERED_WINS["1"][: options.moves]
    with chromium() as browser:
        page = browser.new_context(**PHONE).new_page()
        position = Position.deal(1)
        board = Harness(page, position)
        board.call("configure", {"oneTap": False})
        page.evaluate(STOPWATCH)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": options.slowdown})
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        waits, moving_taps, taps = [], [], 0
        for move in line:
            source, _, target = move.replace("deal", "stock").partition("-")
            for pile, count in [(source, 1), (target, 0)] if target else [(source, 0)]:
                board.tap(pile, count, touch=True)
                wait = page.evaluate("drawn")
                taps += 1
            assert [attempt[3] for attempt in board.attempts()] == [move]
            waits.append(wait)
            moving_taps.append(taps - 1)
            position = position.play(Move.parse(move))
            board.show(position)
            page.evaluate(SETTLED)
        work = processor_times(json.loads(browser.stop_tracing()))
    print(f"{len(line)} moves of deal 1 by touch, with the CPU slowed {options.slowdown}×")
    print(f"From lifting the finger to the first painted frame: {summary(waits)}")
    print(f"Main-thread time in that span: {summary([work[tap] for tap in moving_taps])}")


if __name__ == "__main__":
    main()
