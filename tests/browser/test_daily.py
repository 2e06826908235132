import re

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from games.contests.contest import set_struck
from games.play.models import Game
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal

FINISH = "Finish and post my score"


def expect_rows(page, *rows):
    """Each is the start of a row: rank, name, score and perhaps moves."""
    patterns = [re.compile(r"^\s*" + r"\s+".join(map(str, row)) + r"\s") for row in rows]
    expect(page.locator(".standings-table tbody tr")).to_have_text(patterns, use_inner_text=True)


def begin(site, page, name):
    site.player(name).sign_in(page)
    page.goto(f"{site.url}/daily")
    expect(page.get_by_text("one attempt, with no hints")).to_be_visible()
    page.get_by_role("button", name="Start my attempt").click()
    table = TableDriver(page)
    table.expect_connection("online")
    return table


def test_two_accounts_play_while_a_third_page_watches_the_table_change(new_site, new_page):
    site, watcher = new_site(), new_page()
    watcher.goto(f"{site.url}/daily")
    expect(watcher.get_by_text("still proving")).to_be_visible()
    with site.database():
        line = stock_deal().solution.split()
    expect(watcher.get_by_text("No score has been posted yet.")).to_be_visible()
    watcher.evaluate("window.neverReloaded = true")

    first = new_page(permissions=["clipboard-read", "clipboard-write"])
    second = new_page(**PHONE)
    ann, bob = begin(site, first, "ann"), begin(site, second, "bob")
    for move in line[:5]:
        ann.board.play(move, by="drag")
    ann.tool("resign").click()
    ann.answer(FINISH)
    expect_rows(watcher, (1, "ann", 1, 5))
    expect(ann.result).to_contain_text("Nobody else has a place yet.")
    expect(ann.result.locator(".button")).to_have_text(["Share", "Review my game", "×"])
    expect(ann.figure("moves")).to_have_text("5")  # the score's, without the seven rows dealt
    first.get_by_role("button", name="Share").click()
    expect(first.locator("#toasts")).to_contain_text("Copied")
    assert "1/104 home\n5 moves in" in first.evaluate("navigator.clipboard.readText()")
    assert_accessible(first)
    first.get_by_role("link", name="Daily").click()
    expect(first.locator("#my-result")).to_contain_text("5 moves in")
    expect(first.get_by_role("button", name="Start my attempt")).to_have_count(0)

    for move in line[:6]:
        bob.board.play(move, by="touch")
    bob.expect_saved(6)
    second.reload()
    bob.expect_connection("online")
    bob.tool("resign").click()
    bob.answer(FINISH)
    expect_rows(watcher, (1, "bob", 2, 6), (2, "ann", 1, 5))
    expect(first.get_by_text("2nd of 2")).to_be_visible()
    assert watcher.evaluate("window.neverReloaded")


@pytest.fixture(scope="module")
def club(site_factory):
    """Thirty players on a sealed day, with ann last. Today is open, and yesterday was missed."""
    site = site_factory().start()
    ann = site.player("ann")
    with site.database():
        hold_challenge(0)
        sealed = hold_challenge(2, sealed=True)
        for number in range(1, 30):
            rival = User.objects.create_user(f"a-rival-with-a-long-name-{number}")
            post_result(sealed, rival, 104 if number == 1 else 2, pace_ms=30_000 + number)
        post_result(sealed, ann.user, 1)
    yield site, ann, sealed
    site.close()


def test_a_long_table_pages_with_my_own_row_always_shown(club, page):
    site, ann, sealed = club
    ann.sign_in(page)
    page.goto(f"{site.url}/daily?period={sealed.day}")
    rows = page.locator(".standings-table tbody tr")
    expect(rows).to_have_count(11)
    expect(rows.last).to_contain_text("30ann")
    expect(page.locator("#my-result")).to_contain_text("30th of 30")
    page.get_by_text("How everyone did").click()
    expect(page.get_by_role("img", name=re.compile("How many players.*You: 0"))).to_be_visible()
    page.get_by_role("link", name="See all 30 players").click()
    expect(rows).to_have_count(26)
    page.get_by_role("link", name="Next", exact=True).click()
    expect(rows).to_have_count(5)
    expect(rows.first.locator("td").nth(3)).to_have_text("3:00")
    expect(rows.first.locator("td").first).to_have_text("26")


def test_a_later_page_follows_changes_and_keeps_the_focus(club, page):
    site, _, _ = club
    page.goto(f"{site.url}/daily?period=all&page=2")
    page.get_by_role("link", name="ann").focus()
    newcomer = site.person("newcomer")

    def finish(player):
        game = player.post("/api/v1/daily/attempt").json()["id"]
        player.game_socket(game).act("resign")
        return game

    game = finish(newcomer)
    expect(page.get_by_role("link", name="newcomer")).to_be_visible()
    expect(page.get_by_role("link", name="ann")).to_be_focused()

    with site.database():
        set_struck(Game.objects.get(pk=game), True)
    finish(site.person("latecomer"))
    expect(page.get_by_role("link", name="latecomer")).to_be_visible()
    expect(page.get_by_role("link", name="newcomer")).to_have_count(0)


def test_deadlines_are_in_local_time_and_the_countdown_ignores_a_wrong_clock(club, new_page):
    site, _, _ = club
    page, me = new_page(timezone_id="Asia/Kolkata"), site.person()
    me.game_socket(me.post("/api/v1/daily/attempt").json()["id"]).act("resign")
    me.sign_in(page)
    page.clock.install(time="2001-01-01T00:00:00Z")
    page.goto(f"{site.url}/daily/rules")
    expect(page.locator("main")).to_contain_text(re.compile("started until .*05:30.* .*07:30"))
    page.goto(f"{site.url}/daily")
    countdown = page.locator("#countdown")
    expect(countdown).to_have_text(re.compile(r"Next deal in (\d\d?:)+\d\d$"))
    page.clock.fast_forward("24:00:00")
    expect(countdown.get_by_role("link")).to_have_text("A new challenge is ready")


def test_a_player_is_warned_before_the_attempt_closes(club, page):
    site, _, _ = club
    page.clock.install()
    table = begin(site, page, "night-owl")
    seconds_left = float(page.locator("#attempt").get_attribute("data-seconds"))
    page.clock.fast_forward(round(1000 * (seconds_left - 600)))
    expect(table.strip).to_contain_text(re.compile(r"closes within \d+ minutes"))


def test_a_past_day_is_played_as_practice_from_the_calendar(club, page):
    site, _, sealed = club
    site.player().sign_in(page)
    page.goto(f"{site.url}/daily/calendar?month={sealed.day:%Y-%m}")
    page.get_by_role("button", name=f"Practise {sealed.day.day} ").click()
    table = TableDriver(page)
    table.expect_connection("online")
    table.board.play(sealed.deal.solution.split()[0])
    table.expect_saved(1)
    expect(table.tool("undo")).to_be_enabled()


def test_the_solvers_line_is_replayed_without_a_clock(club, page):
    site, _, sealed = club
    page.goto(site.url + sealed.get_absolute_url())
    page.get_by_role("link", name="Watch a winning line").click()
    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator(".replay-clock")).to_have_count(0)


def test_every_page_is_accessible_and_fits_a_phone(club, new_page):
    site, ann, sealed = club
    page, day = new_page(**PHONE), f"/daily/{sealed.day}"
    ann.sign_in(page)
    month = f"/daily/calendar?month={sealed.day:%Y-%m}"
    for path in ("/daily", day, f"{day}/check?fingerprint=0", month, "/daily?period=all"):
        page.goto(site.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert_accessible(page)


def test_a_program_joins_its_own_tab_live(new_site, new_page):
    site, people, programs = new_site(), new_page(), new_page(**PHONE)
    robot, ann = site.player("robot"), site.person("ann")
    with site.database():
        line = hold_challenge().deal.solution.split()
    people.goto(f"{site.url}/daily")
    expect(people.get_by_role("link", name="Programs")).to_be_hidden()
    programs.goto(f"{site.url}/daily?players=programs")
    expect(programs.get_by_text("No program has posted a score.")).to_be_visible()
    for player, moves in ((robot, 6), (ann, 5)):
        table = player.game_socket(player.post("/api/v1/daily/attempt").json()["id"])
        table.play(*line[:moves])
        table.act("resign")
    expect_rows(people, (1, "ann", 1, 5))
    expect_rows(programs, (1, "robot", "Program", 2, 6))
    expect(people.get_by_role("link", name="Programs")).to_be_visible()
    assert_accessible(programs)


def test_an_arrival_makes_four_requests_and_opens_one_socket(new_site, page):
    """benchmarks/server/rush.py makes the same ones. The clock holds back a lingerer's sockets."""
    site, asked, sockets = new_site(), [], []
    with site.database():
        challenge = hold_challenge()
        set_results(challenge.deal, 1, 2, 3, 4, 5)
    site.player("ann").sign_in(page)
    page.on("request", lambda each: "/static/" in each.url or asked.append(each.url))
    page.on("websocket", lambda each: sockets.append(each.url))
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(site.url)
    page.clock.run_for(3000)
    page.get_by_role("link", name="Daily").click()
    expect(page.get_by_text("No score has been posted yet.")).to_be_visible()
    page.clock.run_for(3000)
    page.get_by_role("button", name="Start my attempt").click()
    page.wait_for_url("**/play")
    page.clock.resume()
    table = TableDriver(page)
    table.expect_connection("online")
    table.tool("resign").click()
    table.answer(FINISH)
    expect(page.get_by_text("1-day streak")).to_be_visible()
    page.wait_for_timeout(2000)

    day = challenge.get_absolute_url()
    paths = ["/", "/daily", f"{day}/start", f"{day}/play"]
    assert [url.removeprefix(site.url) for url in asked] == paths
    assert ["/ws/v1/games/" in url for url in sockets] == [True]
