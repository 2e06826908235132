"""The main paths in Firefox and WebKit. Chromium has the rest of this folder."""

from types import SimpleNamespace

import pytest

from games.engine import Move, view_of
from games.play.models import Game
from tests.browser.board_driver import BoardDriver
from tests.browser.guest import OPENING, view_after
from tests.support.dailies import hold_challenge
from tests.support.other_browsers import WebKit, firefox, webkit
from tests.support.programs import eventually
from tests.support.races import post, stock_only


class Board(BoardDriver):
    """The usual driver, with WebDriver in the place of Playwright."""

    def __init__(self, browser):
        self.browser = browser
        self.root = SimpleNamespace(evaluate=self._evaluate)

    def _evaluate(self, function, argument=None):
        return self.browser.evaluate(function, self.browser.find(".board"), argument)

    def wait_for_cards(self):
        self.browser.find("[data-in]")
        self.browser.wait_for("""() => !document.querySelector('[data-card="??"]')""")

    def tap(self, pile, count=0, **_):
        self.press(self.point(pile, count))
        self.release()

    def press(self, point, **_):
        self.browser.move_to(*point)
        self.browser.press()

    def slide(self, point, **_):
        self.browser.move_to(*point)

    def release(self, **_):
        self.browser.release()


def play_as_a_visitor(browser, site):
    board = Board(browser)
    browser.open(f"{site.url}/deal/1")
    for made, move in enumerate(OPENING, 1):
        board.play(move, by="drag")
        board.wait_for_view(view_after(OPENING[:made]))
    assert browser.evaluate("() => document.getElementById('old-browser').hidden")
    is_safari = isinstance(browser, WebKit)
    browser.find(".guest", "Safari erases this game" if is_safari else "saved only in this browser")
    browser.reload()
    board.wait_for_view(view_after(OPENING))


def sign_up(browser, site, name):
    browser.open(f"{site.url}/accounts/signup/?next=/account")
    browser.type("[name=username]", name)
    browser.type("[name=password1]", "a long red and black run")
    browser.click("main .button.primary", "Sign up")
    browser.click("dialog button", "Bring it along")
    browser.find('.table[data-connection="online"]')
    Board(browser).wait_for_view(view_after(OPENING))


def move_reload_and_finish(browser, site, game, finish):
    """The server has the move, the page gets it back, and the result is stored."""
    browser.find('.table[data-status="playing"][data-connection="online"]')
    with site.database():
        position = game.get().starting_position()
        move = game.get().deal.solution.split()[0]
    board, after = Board(browser), view_of(position.play(Move.parse(move)))
    board.wait_for_view(view_of(position))
    board.play(move, by="drag")
    board.wait_for_view(after)
    browser.find('.table[data-pending="0"]')
    browser.reload()
    board.wait_for_view(after)

    browser.find('.table[data-connection="online"]')
    browser.click("[data-action=resign]")
    browser.click("dialog button", finish)
    with site.database():
        eventually(game.filter(finished_at__isnull=False).exists, "the result")
        assert game.get().moves == 1


def play_the_daily(browser, site, name):
    with site.database():
        deal = hold_challenge().deal
    browser.open(f"{site.url}/daily")
    browser.click("button", "Start my attempt")
    game = Game.objects.filter(player__username=name, deal=deal)
    move_reload_and_finish(browser, site, game, "Finish and post my score")
    browser.find(".table-end", "1-day streak")


def race(browser, site, name):
    stock_only(site)
    rival = site.person()
    room = post(rival, "/races")["id"]
    theirs = post(rival, f"/races/{room}/join")["game"]
    browser.open(f"{site.url}/races/{room}")
    browser.click("button", "Take a seat")
    browser.find("button", "I’m ready")
    post(rival, f"/races/{room}/start")
    game = Game.objects.filter(player__username=name, contest=room)
    move_reload_and_finish(browser, site, game, "Finish here")
    rival.game_socket(theirs).act("resign")
    browser.find(".table-end button", "Rematch")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_visitor_plays_signs_up_and_plays_the_daily_and_a_race(launch, new_site, tmp_path):
    with launch(tmp_path) as browser:
        site, name = new_site(), "Ada"
        play_as_a_visitor(browser, site)
        sign_up(browser, site, name)
        play_the_daily(browser, site, name)
        race(browser, site, name)
