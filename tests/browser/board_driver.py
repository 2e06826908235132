"""Plays moves on a board as a player does, and reads the board back.

    board = BoardDriver(page)
    board.play("t5-t6", by="drag")  # or "click", "touch", "touch-drag", "keyboard"
    board.wait_for_view(view_of(position))

Touch needs a browser context made with `has_touch=True`.
"""

import contextlib
import math
import time
import weakref

from playwright.sync_api import expect

from tests.support.programs import eventually

RANKS = "A23456789TJQK"

_last_taps = weakref.WeakKeyDictionary()

_READ = """(board) => {
  const pile = (name) => [...board.querySelectorAll(`[data-in="${name}"]`)]
    .sort((a, b) => a.dataset.depth - b.dataset.depth).map((card) => card.dataset.card);
  const numbered = (letter, length) => Array.from({length}, (_, i) => pile(letter + (i + 1)));
  const runs = pile("s");
  return {
    columns: numbered("t", 10).map((cards) => (
      {down: cards.filter((code) => !code).length, up: cards.filter(Boolean)})),
    stock: Number(board.querySelector('[data-pile="stock"]').dataset.cards),
    foundations: numbered("f", 4),
    sequences: Array.from({length: runs.length / 13}, (_, i) => runs.slice(13 * i, 13 * i + 13)),
  };
}"""

# Aims at where a card will rest, so that no test waits for it to finish gliding.
_AIM = """(board, [pile, count]) => {
  board.scrollIntoView({block: "nearest", behavior: "instant"});
  const control = board.querySelector(`[data-pile="${pile}"]`);
  const cards = [...board.querySelectorAll(`[data-in="${pile}"]`)]
    .sort((a, b) => b.dataset.depth - a.dataset.depth);
  const card = cards[count - 1];
  if (!card) {
    const {x, y, width, height} = control.firstElementChild.getBoundingClientRect();
    return {x: x + width / 2, y: y + height / 2};
  }
  const rest = (element) => element.style.translate.split(" ").map(parseFloat);
  const [x, y = 0] = rest(card);
  const width = parseFloat(board.style.getPropertyValue("--card-width"));
  const showing = count > 1 ? rest(cards[count - 2])[1] - y : width * 1.4;
  const corner = board.getBoundingClientRect();
  return {
    x: corner.x + x + width / 2,
    y: corner.y + y + showing / 2,
    oneTap: card.dataset.oneTap,
  };
}"""


class BoardDriver:
    def __init__(self, page, selector=".board"):
        self.page = page
        self.root = page.locator(selector).first
        self._devtools = None

    def pile(self, name):
        return self.root.locator(f'[data-pile="{name}"]')

    def view(self):
        """The cards on show, shaped like a view from the socket but without `legal`."""
        return self.root.evaluate(_READ)

    def wait_for_cards(self):
        """Waits until cards are dealt and every face-up one is known."""
        expect(self.root.locator("[data-in]").first).to_be_attached(timeout=30_000)
        expect(self.root.locator('[data-in][data-card="??"]')).to_have_count(0, timeout=30_000)

    def wait_for_view(self, view):
        wanted = {key: view[key] for key in ("columns", "stock", "foundations", "sequences")}
        # Polled from here, because a test may have stopped the page's timers.
        with contextlib.suppress(AssertionError):
            eventually(lambda: self.view() == wanted, seconds=30)
        assert self.view() == wanted

    def play(self, move, by="click"):
        """Makes the gesture for a move in notation, legal or not."""
        self.wait_for_cards()
        source, _, target = str(move).replace("deal", "stock").partition("-")
        if by == "keyboard":
            self._type(source, target)
        elif by not in ("click", "touch", "drag", "touch-drag"):
            raise ValueError(f"There is no way to play by {by!r}.")
        elif not target:
            self.tap("stock", touch="touch" in by)
        elif "drag" in by:
            self.drag(source, self._count(source, target), target, touch="touch" in by)
        else:
            self._tap_both(source, target, touch=by == "touch")

    def point(self, pile, count=0):
        """A point on the card that heads `count` cards, or with 0 on the pile as a target."""
        aim = self.root.evaluate(_AIM, [pile, count])
        return aim["x"], aim["y"]

    def tap(self, pile, count=0, *, touch=False):
        """A tap of its own, however soon it follows another on the same spot."""
        point = self.point(pile, count)
        self._keep_apart(point, touch=touch)
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*point)
        _last_taps[self.page] = point, time.monotonic()

    def _keep_apart(self, point, *, touch):
        last, when = _last_taps.get(self.page, (None, 0))
        if last is None or math.dist(point, last) > 30:
            return
        if touch:
            time.sleep(max(0, when + 0.4 - time.monotonic()))
        else:
            self.page.mouse.move(point[0], point[1] + 40)

    def hold(self, pile, count=1, *, touch=False):
        """Presses a card until it is picked up, or its column is magnified."""
        self.press(self.point(pile, count), touch=touch)
        self.root.locator("[data-held], .board-loupe:not([hidden])").first.wait_for()
        self.release(touch=touch)

    def drag(self, source, count, target, *, touch=False):
        start, end = self.point(source, count), self.point(target)
        self.press(start, touch=touch)
        self.slide(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), touch=touch)
        self.slide(end, touch=touch)
        self.release(touch=touch)

    def flick(self, source, target):
        """A finger that is still moving fast as it lets the top card go."""
        (x, y), (to_x, to_y), now = self.point(source, 1), self.point(target), time.time()
        for step in range(6):
            point = x + (to_x - x) * step / 5, y + (to_y - y) * step / 5
            self._touch("touchMove" if step else "touchStart", point, timestamp=now + step / 50)
        self._touch("touchEnd", timestamp=now + 0.105)

    def press(self, point, *, touch=False):
        if touch:
            self._touch("touchStart", point)
        else:
            self.page.mouse.move(*point)
            self.page.mouse.down()

    def slide(self, point, *, touch=False):
        if touch:
            self._touch("touchMove", point)
        else:
            self.page.mouse.move(*point)

    def release(self, *, touch=False):
        if touch:
            self._touch("touchEnd")
        else:
            self.page.mouse.up()

    def _touch(self, kind, *points, **more):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        touches = [{"x": x, "y": y} for x, y in points]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more}
        )

    def _tap_both(self, source, target, *, touch):
        # The source column and the target fix the move, so the free card stands for its run.
        if self.root.evaluate(_AIM, [source, 1]).get("oneTap"):
            self.hold(source, touch=touch)
        else:
            self.tap(source, 1, touch=touch)
        self.tap(target, touch=touch)

    def _count(self, source, target):
        columns = self.view()["columns"]
        cards = columns[int(source[1:]) - 1]["up"]
        if target.startswith("f") or not cards:
            return 1
        under = [] if target == "s" else columns[int(target[1:]) - 1]["up"]
        above = RANKS.index(under[-1][0]) if under else len(RANKS)
        count = above - RANKS.index(cards[-1][0])
        return count if 0 < count <= len(cards) else 1

    def _type(self, source, target):
        if not self.root.evaluate("(board) => board.contains(document.activeElement)"):
            self.root.locator('[data-pile][tabindex="0"]').focus()
        for pile in filter(None, (source, target)):
            if pile.startswith("t"):
                self.page.keyboard.press(pile[-1])
            else:
                self._walk_to(pile)
                self.page.keyboard.press("Enter")

    def _walk_to(self, pile):
        self.page.keyboard.press("End")
        for _ in range(6):
            self.page.keyboard.press("ArrowRight")
            if self.page.evaluate("document.activeElement.dataset.pile") == pile:
                return
        raise AssertionError(f"The arrow keys never reached {pile}.")
