"""The stock of secret deals that are proved winnable, which a worker keeps topped up."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Case, When

from games.core.errors import Unavailable
from games.engine import STANDARD, Move, secret_deck
from games.engine.cards import format_cards
from games.play.models import Deal

EASY = "easy"
"""The grade of a deal that the hints win, and so needs no knowledge of hidden cards."""

_RETRY_SECONDS = 2


class NoDealReady(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "The solver is still proving a deal winnable. Try again in a few seconds.",
            retry_after=_RETRY_SECONDS,
        )


def add_to_stock(seed: str, solution: Sequence[Move], grade: str = "") -> Deal:
    return Deal.objects.create(
        rules=STANDARD.name,
        seed=seed,
        deck=format_cards(secret_deck(seed)),
        solution=" ".join(map(str, solution)),
        grade=grade,
        in_stock=True,
    )


def draw_deal(origin: dict[str, Any] | None = None, *, easy: bool = False) -> Deal:
    """Take a deal that nobody else gets. Inside a transaction, a rollback puts it back.

    Easy deals are scarce: they come first if `easy` asks for one, and otherwise last.
    """
    origin = origin or {}
    preference = Case(When(grade=EASY, then=0 if easy else 2), default=1)
    while deal := Deal.objects.filter(in_stock=True).order_by(preference, "pk").first():
        if Deal.objects.filter(pk=deal.pk, in_stock=True).update(in_stock=False, origin=origin):
            deal.in_stock, deal.origin = False, origin
            return deal
    raise NoDealReady
