"""What a player sees of a result that was held for its pace."""

from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.fair_play.playing import rush
from tests.support.dailies import hold_challenge

ASK = "ask the host to clear it: host@example.org"


def test_the_end_panel_and_the_days_page_say_why_and_whom_to_ask(new_site, page):
    site = new_site(ROUGE_NOIR_AUTO_HOLD="on", ROUGE_NOIR_CONTACT="host@example.org")
    with site.database():
        line = hold_challenge().deal.solution.split()
    me = site.person()
    game = me.post("/api/v1/daily/attempt").json()["id"]
    rush(me.game_socket(game), line)
    table = TableDriver(page).open(me, game)
    expect(table.result.get_by_role("heading")).to_have_text("Result held")
    expect(table.result).to_contain_text(ASK)
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    page.goto(f"{site.url}/daily")
    expect(page.locator("#my-result")).to_contain_text(ASK)
