"""One of the ten columns."""

from dataclasses import dataclass

from games.engine.cards import KING, Cards


@dataclass(frozen=True, slots=True)
class Column:
    """Both parts list the bottom card first. `up` is empty only if the whole column is."""

    down: Cards = ()
    up: Cards = ()

    @property
    def run(self) -> Cards:
        """The longest run at the top: the cards that can be picked up."""
        up = self.up
        start = len(up) - 1
        while start > 0 and up[start].builds_on(up[start - 1]):
            start -= 1
        return up[start:]

    def takes_from(self, run: Cards) -> int:
        """How many cards from the top of `run` fit here; 0 if none do."""
        if not self.up:
            return len(run) if run[0].rank == KING else 0
        top = self.up[-1]
        count = top.rank - run[-1].rank
        return count if 0 < count <= len(run) and run[-count].colour is not top.colour else 0

    def plus(self, cards: Cards) -> "Column":
        return Column(self.down, self.up + cards)

    def minus(self, count: int) -> "Column":
        """Without its top `count` cards, and with an uncovered card turned up."""
        if count < len(self.up):
            return Column(self.down, self.up[:-count])
        return Column(self.down[:-1], self.down[-1:])
