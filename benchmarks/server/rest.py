"""Memory once every worker has been used, then memory and CPU once the site has been left alone.

A fresh install proves its deals while a player opens the pages and asks each kind of question.
Memory is that of all its processes, with each shared file counted once. The worker ends a minute
after its last work. It stays for ROUGE_NOIR_WARM_MINUTES after the last visit as well,
which is set to 0 here unless `--quiet-as-shipped` is given.
"""

import asyncio
import contextlib
import time
from statistics import median

import psutil

from benchmarks.server.stacks import EVERYTHING_ON, running_site
from games import solver
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL
from tests.support.programs import eventually

PAGES = ("/", "/daily", "/races", "/puzzles", "/clubs", "/tournaments", "/rules", "/api/v1/daily")
IDLE_SECONDS = 15


def family(site):
    server = psutil.Process(site.process.pid)
    return [server, *server.children(recursive=True)]


def megabytes(processes):
    """Proportional set size. Files that the benchmark maps too count as if it did not."""
    total, files = 0, {}
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            for part in process.memory_maps():
                total += part.anonymous
                files[part.path] = max(files.get(part.path, 0), part.rss - part.anonymous)
    return (total + sum(files.values())) / 1e6


def cpu_seconds(processes):
    """With that of children that have ended, so that none can hide between two looks."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def use_every_worker(site):
    player, question = site.person(), {"deal": LOST_DEAL, "moves": LOSING_MOVES}
    eventually(lambda: player.post("/api/v1/daily/attempt").is_success, "the first daily")
    for page in PAGES:
        player.get(page, follow_redirects=True)
    open_jobs = [
        player.post(f"/api/v1/coach/{kind}", json=question).raise_for_status().json()["id"]
        for kind in ("hint", "judgement", "outlook", "review")
    ]
    for job_id in open_jobs:
        path = f"/api/v1/coach/jobs/{job_id}"
        while (status := player.get(path).json()["status"]) != "done":
            assert status != "failed"
            time.sleep(0.5)


async def run(stack, options):
    settings = EVERYTHING_ON | (
        {} if options.quiet_as_shipped else {"ROUGE_NOIR_WARM_MINUTES": "0"}
    )
    solver.warm_up()
    with running_site(stack, **settings) as site:
        use_every_worker(site)
        left, samples = time.monotonic(), []
        while len(processes := family(site)) > 1 and time.monotonic() - left < 600:
            samples.append(megabytes(processes))
            await asyncio.sleep(1)
        assert samples, "The worker had ended before it was measured."
        print(f"  with every worker running: {median(samples):.0f} MB, {max(samples):.0f} at most")
        quiet, workers = time.monotonic() - left, len(processes) - 1
        print(f"  {quiet:.0f} s later, with {workers} workers: {megabytes(processes):.0f} MB")
        cpu = cpu_seconds(family(site))
        await asyncio.sleep(IDLE_SECONDS)
        print(f"  idle: {(cpu_seconds(family(site)) - cpu) / IDLE_SECONDS:.2%} of a core")
