"""Memory with every worker at work, then memory and CPU once the site has been left alone."""

import asyncio
import contextlib
import time

import psutil

from benchmarks.server.stacks import running_site
from games.core.workers import LINGER_SECONDS, all_jobs
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL
from tests.support.programs import eventually

PAGES = ("/", "/daily", "/races", "/rules", "/api/v1/daily")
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
    """Gives the most memory seen while they all ran."""
    player, question = site.person(), {"deal": LOST_DEAL, "moves": LOSING_MOVES}
    eventually(lambda: player.post("/api/v1/daily/attempt").is_success, "the first daily")
    for page in PAGES:
        player.get(page, follow_redirects=True)
    open_jobs = [
        player.post(f"/api/v1/coach/{kind}", json=question).raise_for_status().json()["id"]
        for kind in ("hint", "outlook", "review")
    ]
    peak, workers = 0, sum(job.count for job in all_jobs())
    while open_jobs or not peak:
        time.sleep(0.5)
        if len(processes := family(site)) == 1 + workers:
            peak = max(peak, megabytes(processes))
        if open_jobs:
            status = player.get(f"/api/v1/coach/jobs/{open_jobs[0]}").json()["status"]
            assert status != "failed"
            open_jobs = open_jobs[status == "done" :]
    return max(peak, megabytes(family(site))), workers


async def run(stack, options):
    with running_site(stack, workers=True, ROUGE_NOIR_STOCK_SIZE="4") as site:
        peak, workers = use_every_worker(site)
        print(f"  with all {workers} workers used: {peak:.0f} MB", flush=True)
        left, resident = time.monotonic(), sum(job.count for job in all_jobs() if job.stays)
        eventually(lambda: len(family(site)) == 1 + resident, "rest", 540 + LINGER_SECONDS)
        print(f"  {time.monotonic() - left:.0f} s later: {megabytes(family(site)):.0f} MB")
        cpu = cpu_seconds(family(site))
        await asyncio.sleep(IDLE_SECONDS)
        print(f"  idle: {(cpu_seconds(family(site)) - cpu) / IDLE_SECONDS:.2%} of a core")
