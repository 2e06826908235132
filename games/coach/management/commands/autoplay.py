from typing import Any

from games.coach.management.deal_command import DealCommand
from games.engine import Position
from games.solver import autoplay


class Command(DealCommand):
    help = "Follow the hints, which see only what a player sees, to the end of numbered deals."

    def examine(self, position: Position, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        playout = autoplay(position)
        result = "won" if playout.won else f"not won, with {playout.cards_home} of 104 cards home"
        fields = {
            "won": playout.won,
            "cards_home": playout.cards_home,
            "moves": list(map(str, playout.moves)),
        }
        return f"{result} after {len(playout.moves)} moves.", fields
