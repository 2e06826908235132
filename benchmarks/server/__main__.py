import argparse
import asyncio
import os
import platform
import resource
from importlib import import_module
from pathlib import Path

from benchmarks.server import crowd
from benchmarks.server.stacks import STACKS

# Each is a module here, with `async def run(stack, options)`.
PARTS = [
    "throughput",
    "pages",
    "first_visit",
    "rush",
    "watchers",
    "hogs",
    "neighbour",
    "signing_in",
    "deletion",
    "backups",
    "rest",
    "audit",
    "notices",
    "closing",
    "crowd",
    "depth",
    "soak",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks.server")
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--on", nargs="+", choices=STACKS, default=list(STACKS))
parser.add_argument("--players", type=int, default=5000, help="in the crowd")
parser.add_argument("--crowd-seconds", type=int, default=crowd.SECONDS, help="of steady play")
parser.add_argument("--quiet-as-shipped", action="store_true", help="rest takes 7 minutes more")
parser.add_argument("--arrivals", type=int, default=1000, help="in a minute of the rush")
parser.add_argument("--rush-seconds", type=int, default=60, help="in which they arrive")
parser.add_argument("--linger", type=float, default=3, help="seconds on each of its two pages")
parser.add_argument("--baseline", type=Path, help="a checkout to measure the rush beside")
parser.add_argument("--watchers", type=int, default=5000, help="of one leaderboard")
parser.add_argument("--games", type=int, default=5000, help="of one long history")
parser.add_argument("--attempts", type=int, default=50_000, help="left open, for closing")
parser.add_argument("--processes", type=int, default=8, help="the most, for notices")
parser.add_argument("--soak-minutes", type=float, default=10)
options = parser.parse_args()

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
for part in options.only:
    for stack in options.on:
        print(f"\n{part} on {STACKS[stack]}", flush=True)
        asyncio.run(import_module(f"benchmarks.server.{part}").run(stack, options))
