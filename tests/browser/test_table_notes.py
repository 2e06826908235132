"""What the table says unasked: refusals, numbers, the welcome, and that something is coming."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.guest import view_after
from tests.browser.table_driver import TableDriver, stop_time
from tests.support.chromium import PHONE
from tests.support.deals import NUMBERED_WINS, stock_sprint
from tests.support.programs import eventually
from tests.support.races import post, seated, wind_on


def visit(page, address):
    page.goto(address)
    table = TableDriver(page)
    table.board.wait_for_cards()
    return table


def test_keys_work_on_a_fresh_table_and_in_russian_and_show_their_refusals(site, page):
    table = visit(page, f"{site.url}/deal/1")
    tenth = page.locator(".board-number").last
    expect(tenth).to_be_hidden()
    page.keyboard.type("56")
    table.board.wait_for_view(view_after(["t5-t6"]))
    expect(tenth).to_be_visible()

    def press(key, code):
        page.locator(":focus").dispatch_event("keydown", {"key": key, "code": code})

    press("\N{CYRILLIC SMALL LETTER A}", "KeyF")
    expect(table.toasts).to_have_text("No foundation takes this card.")
    press("\N{CYRILLIC SMALL LETTER GHE}", "KeyU")
    table.board.wait_for_view(view_after([]))
    page.keyboard.press("1")
    expect(table.toasts).to_have_text("No move from this column.")
    table.board.tap("t1", 1)
    expect(tenth).to_be_hidden()


def test_on_a_phones_front_page_a_refusal_covers_no_tool_and_the_welcome_goes(site, new_page):
    page = new_page(**PHONE)
    visit(page, f"{site.url}/deal/1").board.play(NUMBERED_WINS["1"][0], by="touch")
    table = visit(page, site.url)
    table.board.flick("t1", "t10")
    refusal, board = table.toasts.locator("p"), table.board.root.bounding_box()
    box = refusal.bounding_box()
    assert box["y"] + box["height"] <= board["y"] + board["height"]
    refusal.tap()  # Chromium must not spend it on stopping a fling
    expect(refusal).to_have_count(0, timeout=1000)
    expect(page.locator("[data-held]")).to_have_count(0)
    undo = table.tool("undo").bounding_box()
    assert undo["x"] < 180 < undo["x"] + undo["width"]

    column = table.board.pile("t1").bounding_box()
    for move in NUMBERED_WINS["1"][1:5]:
        expect(page.locator(".guest-welcome")).to_be_visible()
        table.board.play(move, by="touch-drag")
    expect(page.locator(".guest-welcome")).to_have_count(0)
    assert table.board.pile("t1").bounding_box()["y"] == column["y"]


def test_a_slow_hint_says_that_it_is_coming_until_the_next_move(site, page):
    table = visit(page, f"{site.url}/deal/1")
    held = []
    page.route("**/coach/hint*", lambda route: held.append(route))
    table.tool("hint").click()
    expect(table.strip).to_contain_text("Looking for a hint…")
    table.board.play("deal")
    expect(table.strip).not_to_contain_text("Looking for a hint…")
    eventually(lambda: page.evaluate("true") and held, "the request")
    held[0].abort()


def test_a_refusal_never_covers_a_hint(site, new_page, coach_workers):
    page, player = new_page(**PHONE), site.player()
    stop_time(page)  # so that the refusal does not go by itself
    table = TableDriver(page).open(player, player.new_game(deal="1"))
    held = []
    page.route("**/hint*", lambda route: held.append(route), times=1)
    refusal = table.toasts.locator("p")

    def is_clear():
        page.clock.run_for(300)
        above = refusal.bounding_box()
        return above["y"] + above["height"] <= table.strip.bounding_box()["y"]

    table.tool("undo").tap(force=True)
    table.tool("hint").tap()
    eventually(lambda: page.evaluate("true") and held, "the request")
    page.clock.run_for(300)
    expect(table.strip).to_contain_text("Looking for a hint…")
    eventually(is_clear, "the refusal to move", 2)

    held[0].continue_()
    page.clock.resume()
    expect(table.strip).to_contain_text("Play it")
    expect(refusal).to_have_count(0)
    table.tool("undo").tap(force=True)
    assert is_clear()


def test_offline_is_said_only_while_it_is_true(site, page):
    visit(page, f"{site.url}/play")
    word = page.get_by_text("Offline.", exact=True)
    page.context.set_offline(True)
    expect(word).to_be_visible()
    page.context.set_offline(False)
    expect(word).to_be_hidden()


def test_a_sprints_lanes_count_nothing_until_the_cards_are_dealt(site, page):
    with site.database():
        stock_sprint()
    me = site.person()
    race, _ = seated(me, site.player(), format="sprint")
    post(me, f"/races/{race}/start")
    wind_on(site, race, by=timedelta(hours=-1))
    me.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    expect(page.locator(".race-countdown")).to_be_visible()
    expect(page.locator(".lane.mine")).to_have_text(me.name)
