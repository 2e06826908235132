"""Which web process plays a plan. That only spares work: the log is what stops a double move."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.computers.models import Plan
from games.core.ids import new_id
from games.play.terms import now_ms

PLANNED = "computers:planned"
"""The topic that says that a planned game has no process to play it."""

LEASE_MS = 4_000
_THIS_PROCESS = new_id()
_TAKEN_AT_ONCE = 50


def unattended() -> QuerySet[Plan]:
    """Planned games that go on in real time, with no process to play them."""
    free = Plan.objects.filter(pending=True, settled=False, held_until_ms__lt=now_ms())
    return free.filter(game__isnull=False, game__finished_at=None).exclude(steps="")


def take_some() -> list[Plan]:
    if plan_ids := list(unattended().values_list("pk", flat=True)[:_TAKEN_AT_ONCE]):
        untaken = Plan.objects.filter(pk__in=plan_ids, held_until_ms__lt=now_ms())
        untaken.update(holder=_THIS_PROCESS, held_until_ms=now_ms() + LEASE_MS)
    return list(Plan.objects.filter(pk__in=plan_ids, holder=_THIS_PROCESS))


def renew(plan_ids: Collection[int]) -> None:
    """Leases are renewed at half time, so that most calls write nothing."""
    held = Plan.objects.filter(pk__in=plan_ids, holder=_THIS_PROCESS)
    if held.filter(held_until_ms__lt=now_ms() + LEASE_MS // 2).exists():
        held.update(held_until_ms=now_ms() + LEASE_MS)
