"""Puzzles: python -m benchmarks.puzzles

Mining is timed in CPU seconds. A sample of the shipped puzzles is proved again by a plain search
with the engine alone, which may turn cards and use them; one that needs more than --positions is
counted apart. The browser's search for an answer is timed in Node, over the whole file.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice

import brotli
import django

from games.engine import MoveKind
from games.solver import warm_up
from games.solver.puzzles import Goal, mine
from tests.support.programs import ROOT

TIME_ANSWERS = """
import { readFileSync } from "node:fs";
import { entryFrom } from "./frontend/static/js/puzzles/referees.js";
import { answerTo } from "./frontend/static/js/puzzles/goals.js";
const rows = JSON.parse(readFileSync(process.argv[1], "utf8"));
let found = 0;
const times = rows.map((row) => {
  const [{ puzzle }, before] = [entryFrom(row), process.cpuUsage()];
  found += answerTo(puzzle).length === puzzle.length;
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}).sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
console.log(`The browser finds ${found} of ${rows.length} answers at the stated length. ` +
  `CPU: median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms.`);
process.exitCode = found === rows.length ? 0 : 1;
"""


def proved_again(puzzle, most_positions):
    start, goal = puzzle.starting_position(), Goal(puzzle.goal)
    seen, level = {key(start)}, [start]
    for _ in puzzle.solution.split()[1:]:
        reached = []
        for position in level:
            for move in position.legal_moves():
                if move.kind is MoveKind.DEAL:
                    continue
                after = position.play(move)
                if goal.is_met(start, after):
                    return "shorter"
                if (known := key(after)) not in seen:
                    seen.add(known)
                    reached.append(after)
            if len(seen) > most_positions:
                return "too large"
        level = reached
    return "confirmed"


def key(position):
    piles = (
        (len(column.down), "".join(card.code for card in column.up)) for column in position.columns
    )
    return *piles, *map(len, position.foundations)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mine", type=int, default=30, help="how many puzzles to mine")
    parser.add_argument("--sample", type=int, default=150, help="how many to prove again")
    parser.add_argument("--positions", type=int, default=20_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="rouge_noir.settings", ROUGE_NOIR_DATA_DIR=directory
        )
        django.setup()
    from games.puzzles.shipped import shipped
    from tools.bundle_puzzles import BUNDLE

    puzzles = list(shipped().values())
    print(f"Shipped: {len(puzzles):,}.", dict(Counter(each.goal for each in puzzles)))
    print("By length:", sorted(Counter(len(each.solution.split()) for each in puzzles).items()))
    print(f"The browser's file: {len(brotli.compress(BUNDLE.read_bytes())) / 1000:.0f} KB.")

    warm_up()
    started = time.process_time()
    mined = len(list(islice(mine(range(1, 10**6)), options.mine)))
    print(f"Mining: {(time.process_time() - started) / max(mined, 1):.2f} s of CPU a puzzle.")

    sample = random.Random(1).sample(puzzles, min(options.sample, len(puzzles)))
    proofs = Counter(proved_again(each, options.positions) for each in sample)
    print(f"Proved again, of {len(sample)}:", dict(proofs), flush=True)

    command = ["node", "--input-type=module", "-e", TIME_ANSWERS, BUNDLE]
    return subprocess.run(command, cwd=ROOT).returncode or int(proofs["shorter"] > 0)


if __name__ == "__main__":
    sys.exit(main())
