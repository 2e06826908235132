"""The five computers' results on a day's deal.

They come from unseen cards. Until the day is sealed, they and all that is worked out from them
are only for a player who has posted.
"""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef

from games.computers.yardsticks import all_yardsticks, order_yardsticks
from games.contests.ranking import Scored, against_computers
from games.daily.models import Challenge
from games.daily.places import ORDER
from games.daily.schemas import ComputerResult
from games.engine.cards import DECK_SIZE
from games.play.models import Game


def computer_results(
    plans: Mapping[int, Scored], posted: Game | None = None
) -> list[ComputerResult]:
    """Describe the plans, which are by level, and how a posted game did against each."""
    met = against_computers(posted, plans, ORDER) if posted and not posted.struck else []
    outcomes = {each.level: each.outcome for each in met}
    return [
        ComputerResult(
            level=level,
            won=plan.cards_home == DECK_SIZE,
            cards_home=plan.cards_home,
            moves=plan.score_moves,
            seconds=plan.score_ms / 1000,
            outcome=outcomes.get(level),
        )
        for level, plan in sorted(plans.items())
    ]


def order_missing_results() -> None:
    """For the latest day that has none. So days from an older release get theirs, one by one."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
