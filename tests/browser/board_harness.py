"""A page with nothing but a board and the browser's rules, served straight from the source."""

import json
import random
from dataclasses import replace
from pathlib import Path

from games.engine import Column, Move, Position, view_of
from games.engine.cards import FRESH_DECK, parse_cards
from tests.browser.board_driver import BoardDriver

FRONTEND = Path(__file__).parents[2] / "frontend"

FILES = {
    "/": (
        "text/html",
        """<!doctype html><html lang="en"><meta charset="utf-8"><title>Board</title>
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="stylesheet" href="/static/css/site/tokens.css">
        <link rel="stylesheet" href="/static/css/board/board.css">
        <link rel="stylesheet" href="/page.css">
        <main></main><script type="module" src="/page.js"></script>""",
    ),
    "/page.css": ("text/css", "body { margin: 0 } main { height: 100vh }"),
    "/page.js": (
        "text/javascript",
        """
        import { Board } from "/static/js/board/board.js";
        import { sceneOf } from "/static/js/rules/scene.js";
        import { predict } from "/static/js/rules/view.js";
        let shown;
        window.attempts = [];
        window.show = (view, context = {}) => {
          shown = { view, context };
          window.scene = sceneOf(view, "standard-1", context);
          board.show(scene);
        };
        function onAttempt({ from, count, to, option }) {
          attempts.push([from, count, to, option?.move ?? null]);
          if (!option) return;
          const { view, step } = predict(shown.view, option.move, "standard-1");
          show(view, { ...shown.context, last: step });
        }
        window.mount = (options) => {
          window.board?.destroy();
          window.board = new Board(document.querySelector("main"), { onAttempt, ...options });
        };
        mount({});
        """,
    ),
}


class Harness(BoardDriver):
    def __init__(self, page, position, **context):
        super().__init__(page)
        page.route("**/*", _serve)
        page.goto("http://localhost/")
        self.show(position, **context)

    def show(self, position, **context):
        self.page.evaluate("(given) => show(...given)", [view_of(position), context])

    def call(self, method, argument=None):
        self.page.evaluate(f"board.{method}({json.dumps(argument)})")

    def tap(self, *where, **how):
        """Also waits out the frame by which a tapped move's cards lead its report."""
        super().tap(*where, **how)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def attempts(self):
        """Those since the last call, each as [from, count, to, the legal move or None]."""
        return self.page.evaluate("attempts.splice(0)")

    def marked(self, mark):
        """The piles and cards that carry a mark."""
        return self.root.locator(f"[data-{mark}]").evaluate_all(
            "(all) => all.map(({dataset}) => dataset.pile ?? dataset.card).sort()"
        )


def _serve(route):
    path = route.request.url.removeprefix("http://localhost")
    if path in FILES:
        kind, body = FILES[path]
        policy = {"Content-Security-Policy": "default-src 'self'"}
        route.fulfill(content_type=kind, body=body, headers=policy)
    else:
        route.fulfill(path=FRONTEND / path.lstrip("/"))


def table(*columns, stock=67):
    """A position from columns such as "3|9S 8H": three cards face down, then those face up."""
    built = []
    for column in (*columns, *["AD"] * (10 - len(columns))):
        down, _, up = column.rpartition("|")
        built.append(Column(FRESH_DECK[: int(down or 0)], parse_cards(up)))
    return Position(tuple(built), FRESH_DECK[:stock])


def with_long_column(position, index=3):
    """Makes one column 30 cards long, ending in a run from the King of spades to a 2."""
    loose = random.Random(1).sample(FRESH_DECK, 11)
    run = parse_cards("KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D")
    columns = list(position.columns)
    columns[index] = Column(FRESH_DECK[:7], (*loose, *run))
    return replace(position, columns=tuple(columns))


def played(deal, moves):
    position = Position.deal(deal)
    for move in moves:
        position = position.play(Move.parse(move))
    return position
