"""A lesson for each habit that wins games, on positions from games of numbered deals."""

import json
from pathlib import Path
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.core.text.words import Text
from games.solver.puzzles import Goal

WON_WITHOUT = 0.205
"""`python -m benchmarks.habits` gives this share of wins, and each lesson's `won`."""
_POSITIONS = Path(__file__).with_suffix(".json")


class Lesson(NamedTuple):
    title: Text
    advice: Text
    won: float
    goal: Goal
    """Of the puzzles that practise it."""
    examples: dict[int, tuple[Text, Text]]
    """For each deal, what the lesson asks, and what it says afterwards."""

    def steps(self) -> list[dict[str, object]]:
        """Each has its `deal`, the moves `before` its position, and the `line` to find."""
        positions = json.loads(_POSITIONS.read_text(encoding="utf-8"))
        return [
            positions[str(deal)]
            | {"title": self.title, "deal": str(deal), "asks": [ask], "moral": moral}
            for deal, (ask, moral) in self.examples.items()
        ]


COURSE = {
    "tidy": Lesson(
        _("Tidy up before you deal"),
        _("A row buries every column. First join all the runs you can, even if nothing turns."),
        0.279,
        Goal.TURN,
        {
            93: (
                _("No card is ready to turn, but a loose 4 and a loose Ace can join runs."),
                _("That is two pieces fewer to dig out after the next row."),
            ),
            970: (
                _("Build one run from the 8♠ down to the 5♦, then find a place for the 8♦."),
                _("Three pieces are now one run, which can move all at once."),
            ),
            204: (
                _("A row would fill the empty column. Give it the K♦ and Q♣, and move the 7♥."),
                _("A King at the foot of a column is in nobody’s way. Now it is time to deal."),
            ),
        },
    ),
    "look": Lesson(
        _("Look a few moves further"),
        _("When nothing is obvious, split a run. Its end can wait while the rest moves on."),
        0.29,
        Goal.TURN,
        {
            911: (
                _("The 2♠ in column 2 could go home, but for the Ace on it. Turn a card there."),
                _("The first move gained nothing by itself. The second turned a card."),
            ),
            2: (
                _("Turn a card in column 2. Which of its cards could go home, if they were free?"),
                _("One split let two cards go home. Work backwards from the card that you want."),
            ),
            1278: (
                _("Column 3 has a run from King to 10. Borrow the rest, and send it all home."),
                _("Thirteen cards went home and one turned, all by splitting a run."),
            ),
        },
    ),
    "columns": Lesson(
        _("Clear the short columns first"),
        _("If two cards fit one place, move the one whose column is nearer to being clear."),
        0.272,
        Goal.EMPTY,
        {
            784: (
                _("Two black 8s fit on the 9♦. Choose one, and then turn a card."),
                _("The 8♠ left an empty column for the King. The 8♣ would have freed nothing."),
            ),
            317: (
                _("Two red Queens fit on the K♣. Choose one, and turn a card in column 1."),
                _("The Queen that stood alone made room for the King that she joined."),
            ),
            553: (
                _("Two red 6s fit on the 7♠. Choose one, and turn a card in column 1."),
                _("The short column gave up a Queen to hold the Jack, and the 6♦ held the 5♠."),
            ),
        },
    ),
    "runs": Lesson(
        _("Keep your runs whole"),
        _("Do not strip any run just to score, even a short one. Its last card can hold another."),
        0.302,
        Goal.RUN,
        {
            266: (
                _("The 2♠ at the end of column 5 can go home. Find a better use for it."),
                _("It held the A♥, and a card turned. A card at home holds nothing."),
            ),
            518: (
                _("The 4♥ in column 3 can go home. Keep it, and turn a card."),
                _("The run now reaches from King to 2, and lacks only an Ace."),
            ),
            556: (
                _("The 6♣ can go home, for one point. What is it worth where it lies?"),
                _("A whole run! Its Ace may leave, since the ♥ foundation has one already."),
            ),
        },
    ),
    "upward": Lesson(
        _("Send a card up only when it helps"),
        _("If it frees nothing, let it wait. A foundation kept low can take a 2 or 3 in your way."),
        0.352,
        Goal.TURN,
        {
            644: (
                _("The A♠ has climbed to 9, and the A♣ was kept low. Use it to turn a card."),
                _("A 2 has few places to go. The low foundation was waiting for this one."),
            ),
            988: (
                _("The 3♠ covers a Jack that you need. Move it away, and turn a card."),
                _("Had both foundations passed 3, that card would have stayed in your way."),
            ),
            473: (
                _("A 6 and a 2 can go home. Feed only the higher pile, then use what it frees."),
                _("The 2♥ can wait. The A♠ is still free for a red 2 that is really in your way."),
            ),
        },
    ),
    "ending": Lesson(
        _("Free low cards before the last rows"),
        _("A high card on a lower one is a trap at the end. With two rows left, move it first."),
        0.253,
        Goal.EMPTY,
        {
            152: (
                _("Two red 7s fit on the 8♠. Move the one that traps a lower card, and go on."),
                _("The 5♦ was free at once. The other 7 lies on a Queen, and can wait."),
            ),
            1465: (
                _("Two black 10s fit on the J♥. Which one is in the way? Then turn a card."),
                _("This 10 covered a 6 that you needed. The other lies on a Jack, and can wait."),
            ),
            1455: (
                _("One row is left, and two red 7s want the 8♣. Choose, and turn a card."),
                _("The 4♥ came free and took a run. Look at what lies under a card, not on it."),
            ),
        },
    ),
}
