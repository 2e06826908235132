"""A guest's first visit: the server's CPU for all that a real browser asks, and the slow link."""

import asyncio
import re
from statistics import median

from django.conf import settings

from benchmarks import first_game
from benchmarks.server.browsing import Browser
from benchmarks.server.evening import Evening
from benchmarks.server.stacks import cpu_seconds, running_site
from tests.support.chromium import PHONE, chromium

VISITS = 20
CONNECTIONS = 6
SLOW_VISITS = 3


def what_a_browser_asks(browser, site):
    """The addresses of the page and its files, and those that the offline copy adds."""
    asked = []
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(site.url)
        first_game.wait_until_playable(page)
        page.wait_for_load_state("networkidle")
    paths = [url.removeprefix(site.url) for url in asked if url.startswith(site.url)]
    plan = site.visitor().get("/service-worker.js").text.partition("\n")[0]
    kept = [path for path in re.findall(r'"(/[^"]*[^/"])"', plan) if path not in paths]
    return paths, ["/service-worker.js", *kept]


def in_a_browser(site):
    with chromium() as browser:
        visits = {
            code: [first_game.first_visit(browser, site, None, code) for _ in range(SLOW_VISITS)]
            for code in dict(settings.LANGUAGES)
        }
        return *what_a_browser_asks(browser, site), visits


async def cpu_ms(site, paths):
    async def fetch(share):
        browser = Browser(site.port)
        for path in share:
            await browser.get(path)
        browser.close()

    for visit in range(1 + VISITS):
        if visit == 1:
            cpu = cpu_seconds(site.process)
        await asyncio.gather(*(fetch(paths[each::CONNECTIONS]) for each in range(CONNECTIONS)))
    return 1000 * (cpu_seconds(site.process) - cpu) / VISITS


async def run(stack, options):
    with running_site(stack) as site:
        Evening(site).accounts(30, posted=True)
        paths, kept, visits = await asyncio.to_thread(in_a_browser, site)
        print(f"  the page: {len(paths)} requests, {await cpu_ms(site, paths):.0f} ms of CPU")
        print(f"  the offline copy, later: {len(kept)} more, {await cpu_ms(site, kept):.0f} ms")
    for language, each in visits.items():
        seconds, kilobytes, _ = map(median, zip(*each, strict=True))
        print(f"  on the slow link, {language}: {kilobytes:.0f} KB, playable in {seconds:.1f} s")
