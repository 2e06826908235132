"""How each level does on a deal, for a contest in which no computer sits."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet

from games.computers.models import Plan
from games.contests.ranking import Scored
from games.solver import LEVELS


def order_yardsticks(deal_id: int) -> None:
    """Have the worker play the deal at every level. Harmless to repeat."""
    plans = [Plan(deal_id=deal_id, level=level) for level in LEVELS]
    Plan.objects.bulk_create(plans, ignore_conflicts=True)


def all_yardsticks() -> QuerySet[Plan]:
    # Given `game IS NULL`, SQLite expects one row from that unique index, and reads every deal's.
    return Plan.objects.exclude(game__isnull=False)


def yardsticks_of(deal_ids: Collection[int | None]) -> dict[int | None, dict[int, Scored]]:
    """By deal and level, for the deals that every level has played."""
    found: defaultdict[int | None, dict[int, Scored]] = defaultdict(dict)
    played = all_yardsticks().filter(deal__in=deal_ids, pending=False)
    scores = ("cards_home", "score_moves", "score_ms")
    for plan in played.values_list("deal_id", "level", *scores, named=True):
        found[plan.deal_id][plan.level] = plan
    return {deal_id: plans for deal_id, plans in found.items() if len(plans) == len(LEVELS)}
