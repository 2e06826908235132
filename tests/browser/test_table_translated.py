"""The table, the guide and the coach in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from tests.browser.guest import begin_game
from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL

SEARCH = {"timeout": 120_000}


@pytest.fixture
def page(new_page, site):
    page = new_page(**NARROW)
    use_pseudo_language(page, site)
    return page


def button(within, english):
    return within.get_by_role("button", name=pseudo(english), exact=True)


def check_dialog(table, then="Close"):
    expect(table.dialog).to_be_visible()
    assert_translated_and_fits(table.page)
    button(table.dialog, then).click()
    expect(table.dialog).to_have_count(0)


def test_the_guide_the_lesson_and_the_error_pages(page, site):
    for path in ("/guide", "/offline", "/no-such-page", "/deal/0", "/review#deal="):
        page.goto(site.url + path)
        assert_translated_and_fits(page)

    page.goto(f"{site.url}/guide/lesson")
    board = TableDriver(page).board
    board.wait_for_cards()
    for step, moves in enumerate(
        ("t3-t5", "t5-t3", "t5-t9", "t5-f3 t3-f3 t4-f3", "deal", "t4-t2 t2-s")
    ):
        if step:
            button(page, "Next").click()
        for move in moves.split():
            assert_translated_and_fits(page)
            board.play(move)
        assert_translated_and_fits(page)


def test_a_guests_table_from_the_first_move_to_the_statistics(page, site):
    board, table = begin_game(page, site), TableDriver(page)
    table.tool("redo").click(force=True)
    expect(page.get_by_text(pseudo("There is no move to redo.")).first).to_be_visible()
    board.tap("t1", 1)
    assert_translated_and_fits(page)

    for tool in ("menu", "new"):
        table.tool(tool).click()
        check_dialog(table)
    page.keyboard.press("?")
    check_dialog(table)
    for item in ("Restart", "Export a record", "Import a record"):
        table.choose(pseudo(item))
        expect(table.dialog.locator(".table-menu")).to_have_count(0)
        check_dialog(table)
    page.keyboard.press("t")
    page.get_by_label(pseudo("Move"), exact=True).fill("1 1")
    page.keyboard.press("Enter")
    assert_translated_and_fits(page)

    page.goto(f"{site.url}/deal/2")
    check_dialog(table, then="Keep my game")
    expect(page).to_have_title(f"{pseudo('Play')} · Rouge et Noir")
    table.choose(pseudo("Resign"))
    expect(button(table.dialog, "Play on")).to_be_visible()
    check_dialog(table, then="Resign")
    expect(table.result).to_be_visible()
    assert_translated_and_fits(page)
    button(table.result, "Statistics").click()
    check_dialog(table)


def test_the_figures_never_run_under_the_tools(new_page, site):
    page = new_page()
    use_pseudo_language(page, site)
    player = site.player()
    table = TableDriver(page).open(player, player.new_game())
    for width in (940, 1280, 1600):
        page.set_viewport_size({"width": width, "height": 800})
        last = table.root.locator(".table-connection").bounding_box()
        assert last["x"] + last["width"] <= table.tool("undo").bounding_box()["x"], width


@pytest.mark.usefixtures("coach_workers")
def test_the_review_and_the_coach(page, site):
    page.goto(f"{site.url}/review#deal={LOST_DEAL}&moves={','.join(LOSING_MOVES)}")
    expect(button(page, "Try it again")).to_be_visible(**SEARCH)
    assert_translated_and_fits(page)
    page.locator("input[value=solver]").check()
    expect(button(page, "Watch the win")).to_be_visible(**SEARCH)
    assert_translated_and_fits(page)

    button(page, "Carry on from here").click()
    table = TableDriver(page)
    table.tool("hint").click()
    expect(button(page, "Play it")).to_be_visible(**SEARCH)
    assert_translated_and_fits(page)
    table.board.play(LOSING_MOVES[-1], by="drag")
    check_dialog(table, then="Move it anyway")
    table.choose(pseudo("Can I still win?"))
    expect(table.strip.get_by_role("button", name="1")).to_be_visible(**SEARCH)
    assert_translated_and_fits(page)
