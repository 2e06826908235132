"""What the table asks, offers and withholds."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.cards import FRESH_DECK
from games.play.models import Deal, Game, UndoPolicy
from games.play.practice import numbered_deal, start_practice
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver, stop_time, summary
from tests.support.chromium import PHONE
from tests.support.deals import stock_sprint
from tests.support.races import post, seated, wind_on

FINISH = "Finish and post my score"
ALL_ROWS = ["deal"] * 7
RUN = ["KC", "QH", "JC", "TH", "9C", "8H", "7C", "6H", "5C", "4H", "3C", "2H", "AC"]


def deck_with_two_runs():
    """Once the stock is dealt, columns 1 and 2 join into a run to the A♣, and so do 3 and 4."""
    rest = list((Counter(card.code for card in FRESH_DECK) - Counter(RUN * 2)).elements())
    drawn = {36: RUN[0], 34: RUN[0]}
    for row in range(7):
        for column in (0, 2):
            drawn[37 + 10 * row + column] = RUN[1 + row]
            if row >= 2:
                drawn[38 + 10 * row + column] = RUN[6 + row]
    return " ".join(drawn.get(turn) or rest.pop() for turn in reversed(range(104)))


@pytest.fixture
def player(site):
    return site.player()


def daily_game(player, opens_in=timedelta(0), number=1):
    with player.site.database():
        terms = {"opens_at": timezone.now() + opens_in, "undo_policy": UndoPolicy.SINCE_REVEAL}
        deal = numbered_deal(number)
        return Game.objects.create(
            player=player.user,
            deal=deal,
            mode="daily",
            contest=timezone.now().date().isoformat(),
            ranked=True,
            coach_allowed=False,
            clock="real",
            **terms,
        ).pk


def test_only_the_last_ace_of_a_suit_is_asked_about(site, player, page):
    with site.database():
        deal = Deal.objects.create(
            rules="standard-1", seed="0" * 64, deck=deck_with_two_runs(), sealed_at=timezone.now()
        )
        game = start_practice(player.user, deal, [*ALL_ROWS, "t2-t1", "t4-t3"]).pk
    table = TableDriver(page).open(player, game)
    table.board.play("t1-s", by="drag")
    expect(table.figure("home")).to_have_text("13/104")

    table.board.play("t3-s", by="drag")
    expect(table.dialog.get_by_role("heading")).to_have_text("Give away the last A♣?")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(table.dialog).to_be_hidden()
    table.expect_saved(10)

    table.board.play("t3-s", by="drag")
    table.answer("Move it anyway")
    expect(table.figure("home")).to_have_text("26/104")


def test_a_daily_asks_before_its_first_row_only(player, new_page):
    page, game = new_page(**PHONE), daily_game(player)
    table = TableDriver(page).open(player, game)
    table.board.play("deal", by="touch")
    table.answer("Not yet")
    table.board.play("deal", by="touch")
    table.answer("Deal")
    table.expect_saved(1)
    page.keyboard.press("u")
    expect(table.toasts).to_contain_text("undo stops where a card was last turned or dealt")
    expect(table.strip).to_be_empty()

    page.keyboard.press("d")
    table.expect_saved(2)
    page.reload()
    table.expect_connection("online")
    table.board.play("deal", by="touch")
    table.expect_saved(3)
    page.wait_for_timeout(600)  # or it would be the second half of the last tap
    stock = table.board.pile("stock").bounding_box()
    page.mouse.dblclick(stock["x"] + stock["width"] / 2, stock["y"] + stock["height"] / 2)
    table.expect_saved(4)


def test_an_empty_stock_is_no_reason_to_stop_but_finish_is_at_hand(player, page):
    game = daily_game(player)
    player.game_socket(game).play(*ALL_ROWS)
    stop_time(page)
    table = TableDriver(page).open(player, game)
    page.clock.run_for(2000)
    assert table.strip.inner_text() == ""

    page.clock.resume()
    table.tool("resign").click()
    table.answer(FINISH)
    expect(table.result).to_be_visible()
    assert summary(player, game)["status"] == "resigned"


def test_a_daily_offers_to_stop_once_nothing_can_be_gained(player, page):
    game = daily_game(player, number=42)
    player.game_socket(game).play(*ALL_ROWS, "t2-t7")
    table = TableDriver(page).open(player, game)
    expect(table.strip).to_contain_text("No moves left.")
    expect(table.strip.locator(".primary")).to_have_text("Undo")
    table.strip.get_by_role("button", name=FINISH).click()
    table.answer(FINISH)
    expect(table.result).to_be_visible()


def test_a_sprint_asks_before_its_last_row_and_makes_no_offer(site, page):
    with site.database():
        stock_sprint()
    me = site.person()
    race, _ = seated(me, site.player(), format="sprint")
    post(me, f"/races/{race}/start")
    wind_on(site, race)
    me.sign_in(page)
    stop_time(page)
    page.goto(f"{site.url}/races/{race}")
    table = TableDriver(page)
    expect(table.root).to_have_attribute("data-status", "playing")
    page.keyboard.press("d")
    table.dialog.get_by_role("button", name="Deal", exact=True).press("Enter")
    expect(table.figure("rows")).to_have_text("0")
    table.expect_saved(1)
    page.clock.run_for(2000)
    assert table.strip.inner_text() == ""


def test_an_answer_is_not_applied_to_a_position_that_has_changed(player, page):
    game = daily_game(player)
    table = TableDriver(page).open(player, game)
    table.board.play("deal")
    expect(table.dialog).to_be_visible()
    player.game_socket(game).play("deal")
    table.expect_saved(1)
    table.answer("Deal")
    expect(table.toasts).to_contain_text("The position has changed")
    expect(table.figure("rows")).to_have_text("6")


def test_a_game_that_has_not_opened_shows_no_card(player, page):
    table = TableDriver(page).open(player, daily_game(player, opens_in=timedelta(hours=1)))
    expect(table.root.get_by_role("status")).to_have_text("The game has not started yet.")
    expect(page.locator("[data-card]")).to_have_count(0)
    assert_accessible(page)


def test_no_moves_left_is_said_only_while_it_is_true(player, page):
    game = player.new_game(deal="42", moves=[*ALL_ROWS, "t2-t7"])
    assert player.game_socket(game).last["view"]["legal"] == []
    table = TableDriver(page).open(player, game)
    expect(table.strip).to_contain_text("No moves left.")
    table.strip.get_by_role("button", name="Undo").click()
    assert "No moves left" not in table.strip.inner_text()
