"""Winnable deals on demand: a fresh one if a worker has it ready, or else a bundled one."""

import json
import secrets
from functools import cache
from pathlib import Path

from django.conf import settings

from games.coach.models import GradedDeal
from games.engine import Position, Rules
from games.play.practice import random_deal_number
from games.solver import Difficulty, grade

SHELF = 5
"""Fresh deals of each profile and difficulty, ready or on order."""


Lists = dict[str, dict[str, list[str]]]


def bundle_path() -> Path:
    return Path(settings.STATICFILES_DIRS[0], "js", "coach", "winnable.json")


@cache
def bundled() -> Lists:
    """Deal numbers by profile and difficulty."""
    lists: Lists = json.loads(bundle_path().read_text(encoding="utf-8"))
    return lists


def draw(rules: Rules, difficulty: Difficulty) -> str:
    """Never waits for the solver. Each draw orders a deal, so a quiet site grades none."""
    shelf = GradedDeal.objects.filter(rules=rules.name, difficulty=difficulty)
    for deal in shelf.exclude(number=""):
        if shelf.filter(pk=deal.pk, number=deal.number).update(number=""):
            return deal.number
    if shelf.count() < SHELF:
        shelf.create(rules=rules.name, difficulty=difficulty)
    return secrets.choice(bundled()[rules.name][difficulty])


def grade_one() -> bool:
    """Grade one random deal towards the orders. False if there are none."""
    orders = GradedDeal.objects.filter(number="")
    wanted = list(orders.values_list("rules", flat=True))
    if not wanted:
        return False
    rules, number = secrets.choice(wanted), random_deal_number()
    found = grade(Position.deal(number, rules))
    if found and (order := orders.filter(rules=rules, difficulty=found.difficulty).first()):
        orders.filter(pk=order.pk).update(number=str(number))
    return True
