"""What the tests of guest play share."""

import json

from games.engine import Move, Position, view_of
from tests.browser.board_driver import BoardDriver
from tests.support.programs import eventually

SAVE_KEY = "rouge-noir.guest.game"
OPENING = ["t5-t6", "t7-t8", "deal"]


def view_after(moves, deal="1", rules="standard-1"):
    position = Position.deal(deal, rules)
    for move in moves:
        position = position.play(Move.parse(move))
    return view_of(position)


def saved_game(page):
    return json.loads(page.evaluate("(key) => localStorage.getItem(key)", SAVE_KEY))


def begin_game(page, site):
    """Plays OPENING on deal 1, as a visitor."""
    page.goto(f"{site.url}/deal/1")
    board = BoardDriver(page)
    for move in OPENING:
        board.play(move)
    board.wait_for_view(view_after(OPENING))
    return board


def wait_until_ready_offline(page):
    eventually(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the service worker")
