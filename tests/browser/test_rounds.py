"""The contest table, as a race and as a tournament's round."""

import re

import pytest
from playwright.sync_api import expect

from games.contests.contest import set_struck
from games.play.models import Game
from tests.browser.table_driver import TableDriver
from tests.support.chromium import PHONE
from tests.support.rounds import RaceEvent, TournamentEvent

pytestmark = pytest.mark.parametrize("kind", [RaceEvent, TournamentEvent], ids=["race", "round"])

CUT_OFF = """() => [...document.querySelectorAll(".rivals .lane")].filter((lane) => {
  const [box, strip] = [lane, lane.parentNode].map((each) => each.getBoundingClientRect());
  const name = lane.querySelector(".lane-name > :not([class])");
  const isOut = box.right > innerWidth || box.bottom > strip.bottom + 1;
  return isOut || name.scrollWidth > name.clientWidth;
}).map((lane) => lane.dataset.player)"""


def sit(event, index, page):
    event.players[index].sign_in(page)
    page.goto(event.site.url + event.path)
    table = TableDriver(page)
    table.board.wait_for_cards()
    return table


def test_the_screen_stays_on_until_it_is_over_and_an_early_end_is_no_time_out(
    site, new_page, kind, wake_locks
):
    event, page = kind(site.person(), site.person()), new_page(**PHONE)
    event.wind(5)
    is_awake = wake_locks(page)
    table = sit(event, 1, page)
    is_awake(True)
    event.table(0).play(event.line[0])
    event.end()
    expect(table.result).to_be_visible()
    is_awake(False)
    expect(page.locator(".rivals .lane .badge", has_text="Stopped")).to_have_count(2)
    expect(page.get_by_text(re.compile("Out of time|Time is up"))).to_have_count(0)


def test_moves_that_a_phone_kept_count_after_an_outage_longer_than_the_clock(
    new_site, new_page, kind
):
    site = new_site()
    event, page = kind(site.person(), site.person()), new_page(**PHONE)
    event.wind(5 + 18 * 60)
    table = sit(event, 1, page)
    event.table(0).play(event.line[0])
    site.kill()
    table.expect_connection("offline")
    table.board.play(event.line[0], by="touch")
    event.wind(10 * 60)
    site.start()
    expect(page.get_by_text("You get that time back.")).to_be_visible()
    expect(page.locator(".race-countdown")).to_be_visible()
    table.expect_saved(1)
    expect(page.locator(".race-countdown")).to_have_count(0)
    expect(page.locator("[data-figure=race-clock]")).to_have_text(
        re.compile(r"^(1:[345].|2:00) left")
    )
    table.board.play(event.line[1], by="touch")
    table.expect_saved(2)


def test_a_player_is_told_of_a_strike_and_warned_before_being_left_behind(site, new_page, kind):
    event, page = kind(site.person(), site.person()), new_page(**PHONE)
    event.wind(5 + 2 * 60)
    table = sit(event, 1, page)
    rival = event.table(0)
    rival.play(event.line[0])
    rival.act("resign")
    expect(page.get_by_text("Are you still there?")).to_be_visible()
    table.board.play(event.line[0], by="touch")
    expect(page.get_by_text("Are you still there?")).to_have_count(0)
    with site.database():
        set_struck(Game.objects.get(pk=event.games[1]), True)
    table.board.play(event.line[1], by="touch")
    expect(page.get_by_text("Your game has been struck")).to_be_visible()
    event.end()


def test_a_phone_shows_five_rivals_whole(site, new_page, kind):
    tag = kind.__name__[0]
    names = ["Wonderful Chimpanzee", "Happy Gazelle", "Merry Otter", "Patient Swan", "Brave Lark"]
    event = kind(*(site.person(name[:-1] + tag.lower()) for name in names))
    event.wind(5)
    event.table(0).play(*event.line[:20])
    page = new_page(**{**PHONE, "viewport": {"width": 360, "height": 640}})
    sit(event, 4, page)
    expect(page.locator(".rivals .lane")).to_have_count(5)
    expect(page.locator(".rivals .lane.leading")).to_contain_text("Wonderful")
    assert page.evaluate(CUT_OFF) == []
    event.end()
