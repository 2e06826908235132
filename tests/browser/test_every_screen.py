"""A deep game shows every rank whole, and every control, on each kind of screen.

With SCREENSHOTS set to a folder, a picture of each is left there.
"""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine import Move, view_of
from games.play.models import Game
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import SAVE_KEY, begin_game, saved_game, view_after
from tests.browser.pseudo import overflows
from tests.browser.table_driver import TableDriver
from tests.support.deals import NUMBERED_WINS
from tests.support.races import post, running, stock_only

SCREENS = [(360, 640), (740, 304), (820, 1180), (1180, 820), (1920, 1080)]
DEAL = "2"
DEEP = NUMBERED_WINS[DEAL][:86]
"""62 cards face up, 19 of them in one column."""

_SETTLED = """async () => {
  for (let frames = 0; frames < 3; frames += 1) await new Promise(requestAnimationFrame);
}"""

_FAULTS = """async () => {
  const faults = [];
  const board = document.querySelector(".board");
  // A message may just have shrunk the board, which moves its cards only before the next paint.
  // This observer is called after the board's own, so it sees what the player will.
  const beforePaint = await new Promise((resolve) => {
    new ResizeObserver((_, observer) => resolve(observer)).observe(board);
  });
  beforePaint.disconnect();
  const shows = (element, {left, top, right, bottom}, inset = 1) =>
    [[left + inset, top + inset], [right - inset, bottom - inset]].every(
      ([x, y]) => element.contains(document.elementFromPoint(x, y)));
  for (const card of board.querySelectorAll('[data-in^="t"][data-card]')) {
    const {in: pile, depth, card: code} = card.dataset;
    const rank = [...card.querySelectorAll(".art-rank")].find((path) => path.checkVisibility());
    const {left, top, right, bottom, height} = rank.getBoundingClientRect();
    const stroke = parseFloat(getComputedStyle(rank).strokeWidth) * rank.getScreenCTM().a / 2;
    const next = board.querySelector(`[data-in="${pile}"][data-depth="${Number(depth) + 1}"]`);
    const end = (next ?? board).getBoundingClientRect()[next ? "top" : "bottom"];
    if (bottom + stroke > end) faults.push(`${code} in ${pile} is cut off`);
    if (height < 7) faults.push(`${code} in ${pile} is ${height} px high`);
    if (!shows(board, {left, top, right, bottom})) faults.push(`${code} in ${pile} is covered`);
  }
  const controls = ".table-tool, .replay-controls :is(button, input, select), .viewer summary";
  for (const control of document.querySelectorAll(controls)) {
    if (control.matches(".wide-only") && !control.checkVisibility()) continue;
    const box = control.getBoundingClientRect();
    const name = control.ariaLabel ?? control.textContent;
    if (!shows(control, box, 5)) faults.push(`${name} is out of sight`);
    if (Math.min(box.width, box.height) < 24) faults.push(`${name} is too small to press`);
    if (control.scrollHeight > control.clientHeight + 2) faults.push(`${name} spills over`);
  }
  return faults;
}"""


@pytest.fixture
def page(new_page):
    """In German, whose words are the longest."""
    return new_page(has_touch=True, locale="de")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(_SETTLED)


def double_the_text(page):
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})


def photograph(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        size = "{width}x{height}".format(**page.viewport_size)
        page.screenshot(path=Path(folder, f"{name}-{size}.png"))


def check_every_screen(page, name):
    BoardDriver(page).wait_for_cards()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    faults = {}
    for width, height in SCREENS:
        resize(page, width, height)
        photograph(page, name)
        found = [*page.evaluate(_FAULTS), *overflows(page)]
        board = page.locator(".board").bounding_box()
        if board["width"] * board["height"] < 0.6 * width * height:
            found.append(f"the board is only {board['width']} by {board['height']}")
        if found:
            faults[width, height] = found
    assert not faults, "\n".join(f"{size}: {found}" for size, found in faults.items())


def until_longest_column(site, game, line):
    with site.database():
        position = Game.objects.get(pk=game).starting_position()
    lengths = []
    for move in line:
        position = position.play(Move.parse(move))
        lengths.append(max(len(column["up"]) for column in view_of(position)["columns"]))
    assert max(lengths) >= 14
    return line[: lengths.index(max(lengths)) + 1]


def test_a_game_its_menu_and_its_replay(site, page):
    player = site.player()
    game = player.new_game(deal=DEAL, moves=DEEP)
    table = TableDriver(page).open(player, game)
    check_every_screen(page, "deep")

    for screen in SCREENS[:2]:
        resize(page, *screen)
        table.tool("menu").tap()
        photograph(page, "menu")
        for item in table.dialog.locator("button, a").all():
            expect(item).to_be_in_viewport(ratio=0.99)
        assert overflows(page) == []
        has_way_out = table.dialog.locator('a[href="/daily"]').is_visible()
        assert has_way_out != page.locator(".site-header").is_visible()
        page.keyboard.press("Escape")

    page.goto(f"{site.url}/games/{game}/replay?at={len(DEEP)}")
    check_every_screen(page, "replay")
    double_the_text(page)
    page.goto(f"{site.url}/games/{game}/replay?at=30")
    table.board.wait_for_cards()
    for screen in SCREENS[:2]:
        resize(page, *screen)
        photograph(page, "replay-large-text")
        assert page.evaluate(_FAULTS) == []


def test_a_visitors_front_page(site, page):
    begin_game(page, site)
    save = {**saved_game(page), "deal": DEAL, "moves": DEEP, "made": len(DEEP)}
    page.goto(f"{site.url}/offline")
    page.evaluate("(pair) => localStorage.setItem(...pair)", [SAVE_KEY, json.dumps(save)])
    page.goto(site.url)
    BoardDriver(page).wait_for_view(view_after(DEEP, DEAL))
    check_every_screen(page, "front")


def test_a_race(site, page):
    me = site.player()
    race, games, line = running(me, site.player(), site.player())
    me.game_socket(games[0]).play(*until_longest_column(site, games[0], line))
    me.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    check_every_screen(page, "race")


def test_a_round_of_a_tournament(site, page):
    line = stock_only(site)
    me, rival = site.person(), site.person()
    made = post(me, "/tournaments", name="Friday night", rounds=1, format="full")
    address = f"/tournaments/{made['id']}"
    for player in (me, rival):
        post(player, f"{address}/join")
    post(me, f"{address}/start-round")
    me.sign_in(page)
    page.goto(site.url + address)
    expect(page.locator(".lane")).to_have_count(2)
    BoardDriver(page).wait_for_cards()
    game = me.get(f"/api/v1{address}").json()["my_game"]
    moves = until_longest_column(site, game, line)
    me.game_socket(game).play(*moves)
    TableDriver(page).expect_saved(len(moves))
    check_every_screen(page, "tournament")


def test_at_twice_the_text_size_a_newcomer_has_the_cards_and_every_tool(site, page):
    double_the_text(page)
    page.goto(f"{site.url}/?rules=classic-1")
    BoardDriver(page).wait_for_cards()
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    for width, height in [*SCREENS[:3], (1280, 800)]:
        resize(page, width, height)
        photograph(page, "large-text")
        expect(page.locator(".guest-welcome a")).to_be_in_viewport()
        expect(page.locator(".table-title .badge")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".board").bounding_box()["height"] > 0.4 * height
        assert page.evaluate(_FAULTS) == []
