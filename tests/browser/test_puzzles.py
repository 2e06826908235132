import re

from playwright.sync_api import expect

from games.engine import view_of
from games.puzzles.shipped import shipped
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import wait_until_ready_offline
from tests.browser.test_offline import go_offline
from tests.support.chromium import PHONE
from tests.support.puzzles import a_shipped, parsed, wrong_line


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def on_the_table(page):
    expect(page.locator(".puzzle")).to_have_attribute("data-state", "playing")
    return shipped()[page.url.rpartition("/")[2]]


def view_after(puzzle, moves):
    position = puzzle.starting_position()
    for move in parsed(" ".join(moves)):
        position = position.play(move)
    return view_of(position)


def test_a_phone_solves_three_puzzles_offline(new_page, new_site):
    site, page = new_site(), new_page(**PHONE, service_workers="allow")
    page.goto(site.url)
    wait_until_ready_offline(page)
    go_offline(page, site)

    page.get_by_role("link", name="Learn").tap()
    page.get_by_role("link", name="Puzzles", exact=True).tap()
    board, seen = BoardDriver(page), set()
    for count in (1, 2, 3):
        puzzle = on_the_table(page)
        seen.add(puzzle.id)
        for move in puzzle.solution.split():
            board.play(move, by="touch")
        expect(page.get_by_text("Solved!")).to_be_visible()
        board.wait_for_view(view_after(puzzle, puzzle.solution.split()))
        expect(page.get_by_text(f"{count} of {count} solved")).to_be_visible()
        button(page, "Next puzzle").tap()
    assert len(seen) == 3

    puzzle = a_shipped("run", length=4, skip=40)
    first, *rest = wrong_line(puzzle)
    page.goto(f"{site.url}/puzzles/{puzzle.id}")
    board.play(first, by="touch")
    page.reload()
    board.wait_for_view(view_after(puzzle, [first]))
    for move in rest:
        board.play(move, by="touch")
    expect(page.get_by_text("The answer: ")).to_be_visible()
    button(page, "Move 4 of the answer").tap()
    expect(
        page.get_by_text(re.compile("The answer: King.*to a sequence foundation"))
    ).to_be_visible()
    assert_accessible(page)


def test_a_player_is_checked_by_the_server_whatever_the_link_does(page, site):
    player, puzzle = site.player(), a_shipped("empty")
    first, *rest = wrong_line(puzzle)
    player.sign_in(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/puzzles/{puzzle.id}")
    board = BoardDriver(page)

    board.play("deal")
    expect(page.get_by_text("No row is dealt in a puzzle.")).to_be_visible()
    page.route("**/moves", lambda route: route.abort())
    board.play(first)
    expect(button(page, "Send them again")).to_be_visible()
    page.unroute("**/moves")
    page.reload()
    board.wait_for_view(view_after(puzzle, [first]))
    for move in rest:
        board.play(move)
    expect(page.locator(".puzzle-line")).to_contain_text(re.compile(r"Your rating: \d+ .* -\d+"))
    rating = page.locator(".puzzle-line").inner_text()

    button(page, "Try again").click()
    for move in puzzle.solution.split():
        board.play(move)
    expect(page.get_by_text("That’s it. Only the first try counts.")).to_be_visible()
    assert page.locator(".puzzle-line").inner_text() == rating
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Share").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"/puzzles/{puzzle.id}")

    button(page, "Next puzzle").dblclick(delay=100)
    for move in on_the_table(page).solution.split():
        board.play(move)
    expect(page.locator(".puzzle-line")).to_contain_text(re.compile(r"\+\d+"))
    assert not [url for url in asked if url.endswith("puzzles.json")]
    assert_accessible(page)


def test_a_members_try_goes_on_through_a_reload_offline_and_then_counts(new_page, new_site):
    site, page = new_site(), new_page(**PHONE, service_workers="allow")
    player, puzzle = site.player(), a_shipped("empty")
    first, second, *rest = puzzle.solution.split()
    player.sign_in(page)
    page.goto(f"{site.url}/puzzles/{puzzle.id}")
    wait_until_ready_offline(page)
    board = BoardDriver(page)
    with page.expect_response("**/moves"):
        board.play(first, by="touch")
    go_offline(page, site)

    for made, moves in ((1, [second]), (2, rest)):
        page.reload()
        board.wait_for_view(view_after(puzzle, [first, second][:made]))
        for move in moves:
            board.play(move, by="touch")
    expect(page.get_by_text("Your moves have not reached the server.")).to_be_visible()
    expect(page.get_by_text("Solved!")).to_have_count(0)

    site.start()
    page.context.set_offline(False)
    page.reload()
    expect(page.locator(".puzzle-line")).to_contain_text(re.compile(r"Your rating: \d+ .*\+\d+"))
    page.context.clear_cookies()
    page.goto(f"{site.url}/guide")
    page.wait_for_function("!localStorage['rouge-noir.puzzles.latest']")
