"""A visitor plays a sealed daily at the browser's own table."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine import Move, view_of
from games.engine.records import read_record
from tests.browser.guest import OPENING, SAVE_KEY, begin_game, saved_game
from tests.browser.table_driver import TableDriver
from tests.browser.test_bring_along import games_of, sign_up
from tests.support.chromium import PHONE
from tests.support.dailies import hold_challenge

SEARCH = {"timeout": 120_000}


class Past:
    def __init__(self, site):
        with site.database():
            challenge = hold_challenge(401, sealed=True)
            self.day, self.deal = challenge.day, challenge.deal
        self.name = f"daily-{self.day}"
        self.url = f"{site.url}/deal/{self.name}"
        self.title = f"Daily, {self.day.day} {self.day:%B %Y}"
        self.moves = self.deal.solution.split()[:3]
        self.view = view_of(self.deal.opening_position().play_all(map(Move.parse, self.moves)))

    def play(self, page):
        table = TableDriver(page)
        for move in self.moves:
            table.board.play(move)
        table.board.wait_for_view(self.view)
        return table


@pytest.fixture
def past(site):
    return Past(site)


def test_it_is_played_from_the_calendar_and_brought_along(site, new_page, past):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/daily/calendar?month={past.day:%Y-%m}")
    page.get_by_role("link", name=f"Practise {past.day.day} {past.day:%B}").click()
    table = past.play(page)
    page.reload()
    table.board.wait_for_view(past.view)
    page.goto(f"{site.url}/play")
    table.board.wait_for_view(past.view)
    expect(table.root).to_contain_text(past.title)

    page.set_viewport_size({"width": 1280, "height": 800})
    sign_up(page, "from-the-past")
    expect(table.dialog).to_contain_text(f"{past.title}: you began it")
    table.answer("Bring it along")
    page.wait_for_url(re.compile(r"/games/\w+"))
    table.board.wait_for_view(past.view)
    expect(table.root).to_contain_text(f"Practice: {past.title}")


@pytest.mark.usefixtures("coach_workers")
def test_it_has_hints_a_record_and_a_review_to_carry_on_from(site, page, past):
    page.goto(past.url)
    table = past.play(page)
    with page.expect_response("**/coach/hint?*") as asked:
        table.tool("hint").click()
    assert asked.value.ok
    page.wait_for_function("(key) => localStorage[key].includes('hint')", arg=SAVE_KEY, **SEARCH)

    table.choose("Export a record")
    record = read_record(table.dialog.get_by_role("textbox").input_value())
    assert view_of(record.final_position()) == past.view
    page.keyboard.press("Escape")

    table.choose("Review so far, with the solver")
    expect(page.get_by_role("heading", name=past.title)).to_be_visible()
    expect(page.locator("#findings")).to_contain_text("mistake", **SEARCH)
    page.get_by_role("slider", name="Position in the replay").press("End")
    page.locator('[data-review="carry-on"]').click()
    table.answer("End it and go on")
    page.wait_for_url("**/play")
    table.board.wait_for_view(past.view)


def test_it_asks_before_it_ends_another_game_and_restarts_with_its_own_cards(site, page, past):
    begin_game(page, site)
    table = TableDriver(page)
    page.goto(past.url)
    table.answer("Keep my game")
    assert saved_game(page)["moves"] == OPENING
    page.goto(past.url)
    table.answer("End it and go on")
    past.play(page)
    table.choose("Restart")
    table.answer("Restart")
    table.board.wait_for_view(view_of(past.deal.opening_position()))
    table.choose("Statistics")
    expect(page.get_by_role("link", name=past.title)).to_have_attribute(
        "href", re.compile(past.name)
    )


def test_it_goes_on_offline(site, new_page, past):
    page = new_page(service_workers="allow")
    page.goto(past.url)
    table = past.play(page)
    page.wait_for_function("navigator.serviceWorker.controller")
    page.context.set_offline(True)
    page.reload()
    table.board.wait_for_view(past.view)
    page.goto(f"{site.url}/deal/daily-2001-01-01")
    expect(table.strip).to_contain_text("needs a connection to begin")
    table.board.wait_for_view(past.view)


def test_a_save_with_a_damaged_deck_is_set_aside(site, page, past):
    page.goto(past.url)
    table = past.play(page)
    save = saved_game(page)
    save["deck"][0] = "XX"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SAVE_KEY, json.dumps(save)])
    page.goto(f"{site.url}/play")
    expect(table.strip).to_contain_text("damaged")


def test_a_member_who_follows_its_link_plays_it_in_the_account(site, page, past):
    player = site.player()
    player.sign_in(page)
    page.goto(past.url)
    past.play(page).expect_saved(3)
    assert [game["title"] for game in games_of(player)] == [f"Practice: {past.title}"]
