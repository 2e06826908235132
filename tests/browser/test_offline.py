"""The server is really stopped: a browser's offline switch does not always reach its workers."""

import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from games.coach.course import COURSE
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import (
    OPENING,
    begin_game,
    saved_game,
    view_after,
    wait_until_ready_offline,
)
from tests.support.deals import NUMBERED_WINS
from tests.support.programs import ROOT, eventually

CACHED_PAGES = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  const pages = (await cache.keys()).filter(({url}) => !url.includes("/static/"));
  return Object.fromEntries(await Promise.all(pages.map(
    async (page) => [new URL(page.url).pathname, await (await cache.match(page)).text()])));
}"""


def go_offline(page, site):
    site.kill()
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_after_one_visit_a_game_is_won_offline(new_page, new_site):
    site, page = new_site(), new_page(service_workers="allow")
    deal, line = min(NUMBERED_WINS.items(), key=lambda item: len(item[1]))
    page.goto(site.url)
    wait_until_ready_offline(page)
    devtools = page.context.new_cdp_session(page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [each for each in obstacles if each["errorId"] != "in-incognito"] == []
    go_offline(page, site)
    page.goto("about:blank")  # the page from before may still ask for the leaderboard
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))

    page.goto(f"{site.url}/deal/{deal}")
    expect(page.get_by_text("Offline.", exact=True)).to_be_visible()
    board = BoardDriver(page)
    for move in line[:4]:
        board.play(move, by="drag")
    page.goto(site.url)
    board.wait_for_view(view_after(line[:4], deal))
    page.keyboard.press("t")
    for move in line[4:-3]:
        page.keyboard.insert_text(move)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Finish the game").click()

    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    page.get_by_role("button", name="Statistics").first.click()
    expect(page.get_by_role("cell", name="Won unaided")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="New game").first.click()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.get_by_role("heading", name="You won!")).to_be_hidden()
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.get_by_role("img", name="Ace of clubs").first).to_be_visible()
    page.get_by_role("link", name="Take the one-minute lesson").click()
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    page.goto(f"{site.url}/deal/twelve")
    expect(page.get_by_text("“twelve” is not a deal number")).to_be_visible()
    # A tab's icon is fetched by the browser itself, not through the worker.
    assert [url for url in failed if "/static/" in url and not url.endswith("logo.svg")] == []


def test_a_proxys_error_does_not_hide_the_offline_copy(new_page, new_site):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(int(self.path.partition("?status=")[2] or 502))

    site, page = new_site(), new_page(service_workers="allow")
    board = begin_game(page, site)
    wait_until_ready_offline(page)
    site.kill()
    with ThreadingHTTPServer(("127.0.0.1", site.port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            for status in (500, 502, 503):
                assert page.goto(f"{site.url}/play?status={status}").ok
                board.wait_for_view(view_after(OPENING))
            page.goto(f"{site.url}/daily?status=502")
            expect(page.get_by_role("link", name="Play in this browser")).to_be_visible()
        finally:
            proxy.shutdown()


def test_the_offline_page_opens_what_was_asked_for_once_the_server_is_back(new_page, new_site):
    site, page = new_site(), new_page(service_workers="allow")
    page.goto(site.url)
    wait_until_ready_offline(page)
    go_offline(page, site)
    page.goto(f"{site.url}/privacy?from=a-link")
    waiting = page.get_by_role("heading", name="This page needs a connection")
    expect(page.get_by_role("main").locator(".button")).to_have_text(["Play in this browser"])

    with page.expect_event("requestfailed", lambda request: request.url.endswith("/healthz")):
        page.context.set_offline(False)
    expect(waiting).to_be_visible()
    site.restart()

    expect(page.get_by_role("heading", level=1)).to_contain_text("Privacy")
    assert page.url == f"{site.url}/privacy?from=a-link"


def test_no_page_with_account_data_is_cached(new_page, site):
    page, player = new_page(service_workers="allow"), site.player()
    player.sign_in(page)
    page.goto(f"{site.url}/games")
    wait_until_ready_offline(page)
    for path in ("/guide", "/account", "/api/v1/games", f"/games/{player.new_game()}"):
        page.goto(site.url + path)
    expect(page.locator(".site-header")).to_contain_text(player.name)

    cached = page.evaluate(CACHED_PAGES)

    lessons = ["/guide/lesson", *(f"/guide/lesson/{name}" for name in COURSE)]
    assert set(cached) == {"/guide", *lessons, "/offline", "/play", "/puzzles"}
    assert not any(player.name in html or "data-signed-in" in html for html in cached.values())


def test_a_new_release_replaces_the_cache_and_keeps_the_game(new_page, new_site, tmp_path):
    site, page = new_site(), new_page(service_workers="allow")
    board = begin_game(page, site)
    wait_until_ready_offline(page)
    [old_cache] = page.evaluate("caches.keys()")
    for name in ("frontend", "games", "rouge_noir"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "manage.py", tmp_path)
    with (tmp_path / "frontend/static/dist/pages/guest.js").open("a") as script:
        script.write('document.body.dataset.release = "next";\n')
    site.program = [sys.executable, tmp_path / "manage.py"]
    site.restart()

    page.context.new_page().goto(f"{site.url}/offline")

    expect(page.get_by_text("A new version of the site is ready.")).to_be_visible(timeout=60_000)
    eventually(lambda: old_cache not in page.evaluate("caches.keys()"), "the old cache to go")
    assert len(page.evaluate("caches.keys()")) == 1
    go_offline(page, site)
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("body")).to_have_attribute("data-release", "next")
    board.wait_for_view(view_after(OPENING))
    assert saved_game(page)["moves"] == OPENING
    page.goto(f"{site.url}/games")
    expect(page.get_by_role("heading", name="This page needs a connection")).to_be_visible()
    assert_accessible(page)
