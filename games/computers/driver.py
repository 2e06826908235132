"""Makes the computers' moves on the event loop, so that they share the players' commits.

A lease says which web process plays a plan. That only spares work: the log stops a double move.
"""

import asyncio
import contextlib

from django.db import Error
from django.db.models import QuerySet

from games.computers.models import Plan
from games.computers.playing import due_by, schedule
from games.core.db.queries import in_database
from games.core.ids import new_id
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.hub import hub
from games.play import log
from games.play.state import PLAYING, GameState
from games.play.submitting import KnownGame, submit
from games.play.terms import now_ms

PLANNED = "computers:planned"
"""The topic that says that a planned game has no process to play it."""

LEASE_MS = 4_000
_THIS_PROCESS = new_id()
_TAKEN_AT_ONCE = 50
# Given `game IS NOT NULL`, SQLite walks that index, through every game that a computer has played.
PENDING = Plan.objects.filter(pending=True).exclude(game=None)
playing: set[int] = set()
"""The plans that this process is playing, whose leases a chore renews."""


def unattended() -> QuerySet[Plan]:
    """Planned games that go on in real time, with no process to play them."""
    free = PENDING.filter(settled=False, held_until_ms__lt=now_ms())
    return free.filter(game__finished_at=None).exclude(steps="")


def take_some() -> list[Plan]:
    if plan_ids := list(unattended().values_list("pk", flat=True)[:_TAKEN_AT_ONCE]):
        untaken = Plan.objects.filter(pk__in=plan_ids, held_until_ms__lt=now_ms())
        untaken.update(holder=_THIS_PROCESS, held_until_ms=now_ms() + LEASE_MS)
    return list(Plan.objects.filter(pk__in=plan_ids, holder=_THIS_PROCESS))


def renew_leases() -> None:
    """Leases are renewed at half time, so that most calls write nothing."""
    held = Plan.objects.filter(pk__in=playing.copy(), holder=_THIS_PROCESS)
    if held.filter(held_until_ms__lt=now_ms() + LEASE_MS // 2).exists():
        held.update(held_until_ms=now_ms() + LEASE_MS)


async def play(plan: Plan) -> None:
    """Until the game ends or another process acts in it. If it goes on, its lease runs out."""
    assert plan.game_id is not None
    game, overtaken = KnownGame(plan.game_id), asyncio.Event()

    def hear(seq: int | None) -> None:
        if seq is None or seq > game.seq:
            overtaken.set()

    if not await game.catch_up() or game.terms is None:
        return
    requests = schedule(plan.steps, game.terms)
    hub.subscribe(log.game_topic(game.id), hear)
    try:
        while game.state and game.state.status == PLAYING and (left := requests[game.seq :]):
            if game.may_be_paused:
                return
            if due := due_by(now_ms(), left):
                if not isinstance(await submit(game, *due), GameState):
                    return
                continue
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(((left[0].at_ms or 0) - now_ms() + 1) / 1000):
                    await overtaken.wait()
                return
    finally:
        hub.unsubscribe(log.game_topic(game.id), hear)


async def _play_while_held(plan: Plan) -> None:
    try:
        # After an outage the lease has run out, and the game is taken up where it stands.
        with contextlib.suppress(Error):
            await play(plan)
    finally:
        playing.discard(plan.pk)


async def _take_up_games() -> None:
    while plans := await in_database(take_some):
        for plan in plans:
            if plan.pk not in playing:
                playing.add(plan.pk)
                hub.spawn(_play_while_held(plan))


take_up_games = Coalesced(_take_up_games)
