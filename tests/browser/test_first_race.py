"""A newcomer's first race, on a site that nobody else has ever used."""

from playwright.sync_api import expect

from games.engine import view_of
from games.play.models import Game
from games.races.models import Race
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.support.chromium import PHONE

# A new site first compiles its solver and proves some deals.
FIRST_DEAL_MS = 150_000

SMALLEST_TEXT = """(panel) => Math.min(...[...panel.querySelectorAll("*")]
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def tap_without_scrolling(target):
    expect(target).to_be_in_viewport(ratio=1)
    target.tap()


def test_two_taps_to_a_sprint_against_a_computer_which_stays_on_the_kept_account(
    new_site, new_page
):
    site = new_site(empty=True, workers=True, ROUGE_NOIR_RATE_LIMITS="on")
    page = new_page(**PHONE)
    page.goto(site.url)
    BoardDriver(page).wait_for_cards()
    tap_without_scrolling(page.get_by_role("link", name="Race", exact=True))
    nickname = page.get_by_label("Your nickname").input_value()
    assert_accessible(page)
    tap_without_scrolling(page.get_by_role("button", name="Race the computer"))

    expect(page.locator(".table")).to_have_attribute(
        "data-status", "playing", timeout=FIRST_DEAL_MS
    )
    with site.database():
        race = Race.objects.get()
        position = Game.objects.get(player__username=nickname).starting_position()
    assert (race.format, race.minutes, position.rows_left <= 1) == ("sprint", 5, True)
    expect(page.locator(".lane-name")).to_contain_text(["Computer, level 1"])
    assert page.locator(".rivals").evaluate(SMALLEST_TEXT) >= 12
    assert page.locator(".rivals").bounding_box()["height"] <= 36

    board = BoardDriver(page)
    board.wait_for_view(view_of(position))
    move = next(move for move in position.legal_moves() if str(move) != "deal")
    board.play(str(move), by="touch")
    board.wait_for_view(view_of(position.play(move)))
    page.locator("[data-action=resign]").tap()
    page.get_by_role("dialog").get_by_role("button", name="Finish here").tap()

    # Stopping does not stop the computer, which is played out at once.
    result = page.locator(".table-end")
    expect(result.get_by_role("button", name="Play again")).to_be_visible(timeout=FIRST_DEAL_MS)
    with site.database():
        mine = Game.objects.get(player__username=nickname)
        its = Game.objects.get(player__kind="computer", contest=race.pk)
    headline, badge = true_place(mine, its)
    expect(result.get_by_role("heading")).to_have_text(headline)
    expect(page.locator("main")).not_to_contain_text("1st of 1")
    assert_accessible(page)

    result.get_by_role("link", name="Keep my account").tap()
    page.get_by_label("Password", exact=True).fill("a long red and black run")
    page.get_by_role("button", name="Keep my account").tap()
    expect(page.get_by_role("heading", name=headline)).to_be_visible()
    page.locator(".site-header .menu:not(.languages) summary").tap()
    page.get_by_role("link", name="Profile").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(nickname)
    races = page.get_by_role("region", name="Latest games")
    expect(races.get_by_role("link", name="Sprint of")).to_have_attribute(
        "href", f"/games/{mine.pk}/replay"
    )
    expect(races).to_contain_text(badge)
    expect(page.locator("main")).not_to_contain_text("1st of 1")


def true_place(mine, its):
    """The deal is random, and on a few the computer sends no card home."""
    me, computer = ((game.cards_home, -game.score_ms) for game in (mine, its))
    if me == computer:
        return "A dead heat", "Tied with level 1"
    if me > computer:
        return "You beat the computer!", "Beat level 1"
    return "The computer wins", "Lost to level 1"
