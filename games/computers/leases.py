"""Which process works on a plan. A lease only spares work: the log is what stops a double move."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.computers.models import Plan
from games.core.ids import new_id
from games.play.terms import now_ms

PLANNED = "computers:planned"
"""The topic that says that a planned game has no process to play it."""

LEASE_MS = 4_000
_THIS_PROCESS = new_id()


def free() -> QuerySet[Plan]:
    return Plan.objects.filter(pending=True, held_until_ms__lt=now_ms())


def unattended() -> QuerySet[Plan]:
    """Planned games that go on in real time, with no process to play them."""
    return (
        free().filter(settled=False, game__isnull=False, game__finished_at=None).exclude(steps="")
    )


def take(plan_ids: Collection[int]) -> list[Plan]:
    """Those of them that no other process took first."""
    if not plan_ids:
        return []
    free().filter(pk__in=plan_ids).update(holder=_THIS_PROCESS, held_until_ms=now_ms() + LEASE_MS)
    return list(_held(plan_ids))


def renew(plan_ids: Collection[int]) -> None:
    """At half time, so that most calls write nothing."""
    ending = _held(plan_ids).filter(held_until_ms__lt=now_ms() + LEASE_MS // 2)
    if ending.exists():
        _held(plan_ids).update(held_until_ms=now_ms() + LEASE_MS)


def _held(plan_ids: Collection[int]) -> QuerySet[Plan]:
    return Plan.objects.filter(pk__in=plan_ids, holder=_THIS_PROCESS)
