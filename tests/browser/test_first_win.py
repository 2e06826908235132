"""The coach at a player's elbow."""

import pytest
from playwright.sync_api import expect

from games.engine import Position, view_of
from games.engine.moves import DEAL
from games.solver import autoplay, objection
from tests.browser.axe import assert_accessible
from tests.browser.guest import saved_game
from tests.browser.table_driver import TableDriver, summary
from tests.coach.known_games import HASTY_DEAL, HASTY_MOVES, position_after
from tests.support.chromium import PHONE

ANSWER = {"timeout": 60_000}

pytestmark = pytest.mark.usefixtures("coach_workers")


def test_a_newcomer_goes_from_the_lesson_to_a_coached_win_on_a_phone(site, new_page):
    page = new_page(**PHONE)
    page.add_init_script("Math.random = () => 0")  # The deal is then the first easy one.
    table = TableDriver(page)
    page.goto(site.url)
    page.get_by_role("link", name="One-minute lesson").tap()
    for step, moves in enumerate(
        ("t3-t5", "t5-t3", "t5-t7", "t5-f3 t3-f3 t4-f3", "deal", "t4-t2 t2-s")
    ):
        if step:
            page.get_by_role("button", name="Next").tap()
        for move in moves.split():
            table.board.play(move, by="touch")
    page.get_by_role("link", name="Play with the coach").tap()
    expect(table.strip).to_contain_text("The coach will speak up")

    position, heard = Position.deal(saved_game(page)["deal"]), None
    for move in autoplay(position).moves:
        is_due = not heard and 0 < position.rows_left < 7
        if is_due and (heard := objection(view_of(position), DEAL)):
            table.board.play("deal", by="touch")
            table.board.wait_for_view(view_of(position.play(DEAL)))
            expect(table.strip).to_contain_text(heard.reason, **ANSWER)
            expect(table.strip.get_by_role("button")).to_have_text(
                ["Show me", "Take it back", "Play on"]
            )
            expect(page.locator(".board-number").first).to_be_visible()
            assert_accessible(page)
            page.get_by_role("button", name="Take it back").tap()
            table.board.wait_for_view(view_of(position))
        table.board.play(str(move), by="touch")
        position = position.play(move)
    assert heard
    table.expect_won()
    assert set(saved_game(page)["aids"]) == {"hint", "undo"}


@pytest.fixture
def hasty(site, page):
    """A member's table, one move before a costly deal, with the coach switched on from its menu."""
    player = site.player()
    game_id = player.new_game(deal=HASTY_DEAL, moves=HASTY_MOVES[:-1])
    table = TableDriver(page).open(player, game_id)
    table.choose("Warn me of mistakes")
    table.aids = lambda: summary(player, game_id)["aids"]
    return table


def test_show_me_takes_the_move_back_and_points_out_the_better_line(hasty, page):
    position = position_after(HASTY_DEAL, HASTY_MOVES[:-1])
    page.reload()
    expect(hasty.strip).to_contain_text("counts as aided")
    hasty.board.play("deal")
    page.get_by_role("button", name="Show me").click(**ANSWER)
    for move in objection(view_of(position), DEAL).line:
        hasty.board.wait_for_view(view_of(position))
        expect(page.locator("[data-hinted]").first).to_be_attached()
        hasty.board.play(str(move), by="keyboard")
        position = position.play(move)
    expect(hasty.strip).to_contain_text("That was the better line.")
    assert hasty.aids() == ["hint"]


def test_play_on_keeps_the_move_and_switching_off_silences_the_coach(hasty, page):
    dealt, asked = view_of(position_after(HASTY_DEAL, HASTY_MOVES)), []
    hasty.board.play("deal")
    page.get_by_role("button", name="Play on").click(**ANSWER)
    expect(hasty.strip).to_be_empty()
    assert (hasty.board.view()["stock"], hasty.aids()) == (0, ["hint"])

    hasty.choose("Stop the warnings")
    page.on("request", lambda request: "/coach/" in request.url and asked.append(request.url))
    hasty.tool("undo").click()
    hasty.board.play("deal")
    hasty.board.wait_for_view(dealt)
    hasty.tool("hint").click()
    expect(hasty.strip.get_by_role("button").first).to_be_visible(**ANSWER)
    assert not any("objection" in url for url in asked)


def test_a_coach_that_cannot_be_reached_delays_no_move_and_says_so_once(hasty, page):
    page.route("**/api/**/objection*", lambda route: route.abort())
    hasty.board.play("deal")
    expect(hasty.strip).to_contain_text("The coach missed that move.")
    hasty.tool("undo").click()
    with page.expect_event("requestfailed"):
        hasty.board.play("deal")
    hasty.board.wait_for_view(view_of(position_after(HASTY_DEAL, HASTY_MOVES)))
    expect(hasty.strip).not_to_contain_text("The coach missed")
