"""A guest on a phone, from a friend's link to a habit. The server runs at each day's own date."""

import re
from datetime import UTC, datetime, timedelta

import time_machine
from playwright.sync_api import expect

from games.coach.models import Job
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.accounts import PASSWORD
from tests.support.clock import clock_set_to
from tests.support.coach import answer_all, staff_the_queues
from tests.support.dailies import hold_challenge, post_result
from tests.support.programs import eventually

MONDAY_MORNING = datetime(2027, 3, 1, 17, tzinfo=UTC)
FINISH = "Finish and post my score"
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "has_touch": True,
    "is_mobile": True,
    "timezone_id": "America/Los_Angeles",
}
# A headless browser has no share sheet.
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"


def phone(new_page):
    page = new_page(**PHONE)
    page.add_init_script(SHARE_SHEET)
    return page


def shared_by(page, label):
    page.get_by_role("button", name=label).tap()
    page.wait_for_function("() => window.shared")
    return page.evaluate("window.shared")


def play(page, challenge, moves, finish=FINISH):
    table = TableDriver(page)
    table.expect_connection("online")
    for move in challenge.deal.solution.split()[:moves]:
        table.board.play(move, by="touch")
    table.expect_saved(moves)
    table.tool("resign").tap()
    table.answer(finish)
    return table.result


def test_a_guest_keeps_a_streak_among_friends_for_three_days(new_site, new_page, tmp_path):
    def open_day(moment, results):
        """Start the server at that moment, with each friend's result posted."""
        site.stop()
        with time_machine.travel(moment), site.database():
            challenge = hold_challenge()
            for friend, cards_home in results:
                post_result(challenge, friend.user, cards_home)
        site.settings.update(clock_set_to(moment, tmp_path))
        site.start()
        return challenge

    site = new_site(**clock_set_to(MONDAY_MORNING, tmp_path))
    hers, page = phone(new_page), phone(new_page)
    with time_machine.travel(MONDAY_MORNING):
        ann, bob, cy = (site.person(name) for name in ("ann", "bob", "cyd"))
        ann.sign_in(hers)
    monday = open_day(MONDAY_MORNING, [(ann, 20), (bob, 1)])
    hers.goto(f"{site.url}/daily")
    link = shared_by(hers, "Compare with friends")["url"]
    key = re.search(r"/join/(\w+)", link)[1]
    for friend in (bob, cy):
        friend.post(f"/api/v1/club-invitations/{key}").raise_for_status()

    # Monday: the link opens today's challenge, and one press joins the club and deals the cards.
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("1 March 2027")
    expect(page.get_by_text("ann and friends")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_label("Your nickname").fill("dee")
    page.get_by_role("button", name="Join and play").tap()
    end = play(page, monday, 6)
    expect(end.get_by_role("heading")).to_have_text("2 cards home")
    for told in ("1-day streak", "2nd of 3 in your club", "Next deal in 6:5"):
        expect(end.get_by_text(told)).to_be_in_viewport(ratio=1)
    expect(end.locator(".primary")).to_have_text(["Keep my result"])
    assert_accessible(page)
    assert "🔥 1-day streak · 2nd of 3 in my club" in shared_by(page, "Share")["text"]
    rows = re.compile(r"1\s+ann.*–\s+dee\s+Guest.*2\s+bob.*Yet to play: cyd", re.DOTALL)
    hers.reload()
    expect(hers.locator("#standings")).to_contain_text(rows, use_inner_text=True)

    end.get_by_role("link", name="Keep my result").tap()
    page.locator("input[name=password1]").fill(PASSWORD)
    page.locator("input[name=password1]").press("Enter")
    page.wait_for_url("**/daily/2027-03-01")
    rows = re.compile(r"1\s+ann.*2\s+dee.*3\s+bob.*Yet to play: cyd", re.DOTALL)
    for reader in (page, hers):
        expect(reader.locator("#standings")).to_contain_text(rows, use_inner_text=True)
    expect(page.locator("#my-result")).to_contain_text("2nd of 3 in your club")
    hers.close()

    with time_machine.travel(MONDAY_MORNING + timedelta(minutes=10)), site.database():
        staff_the_queues()
        page.get_by_role("link", name="Review my game").tap()
        eventually(Job.objects.exists, "the request for a review")
        answer_all("judgement")
    expect(page.locator("#findings")).to_contain_text("mistake")
    expect(page.locator("#findings")).to_be_in_viewport()
    assert not page.request.get(f"{site.url}/api/v1/daily").json()["sealed"]
    assert_accessible(page)

    # Tuesday passes unplayed, since 17:00 on Tuesday in Los Angeles is already Wednesday here.
    tuesday = open_day(MONDAY_MORNING + timedelta(days=1), [(ann, 5)])
    wednesday = open_day(MONDAY_MORNING + timedelta(days=1, hours=8), [(ann, 1), (cy, 0)])
    page.goto(site.url)
    expect(page.get_by_text("keep your 1-day streak")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("button", name="Play yesterday’s deal").tap()
    end = play(page, tuesday, 3, finish="Finish here")
    end.get_by_role("link", name="Go to today’s challenge").tap()
    expect(page.get_by_text("2-day streak")).to_be_in_viewport()
    page.get_by_role("button", name="Start my attempt").tap()
    end = play(page, wednesday, 6)
    for told in ("3-day streak", "1st of 3 in your club"):
        expect(end.get_by_text(told)).to_be_in_viewport(ratio=1)
    expect(end.locator(".primary")).to_have_text(["Share"])

    made_up = ann.get("/api/v1/daily/leaderboard", params={"period": tuesday.key}).json()
    assert [row["player"] for row in made_up["entries"]] == ["ann"]
