"""Makes the computers' moves on the event loop, so that they share the players' commits."""

import asyncio
import contextlib

from django.db import Error

from games.computers import leases
from games.computers.models import Plan
from games.computers.playing import due_by, schedule
from games.core.db.queries import in_database
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.hub import hub
from games.play import log
from games.play.state import PLAYING, GameState
from games.play.submitting import KnownGame, submit
from games.play.terms import now_ms

playing: set[int] = set()
"""The plans that this process is playing, whose leases a chore renews."""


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
    while plans := await in_database(leases.take_some):
        for plan in plans:
            if plan.pk not in playing:
                playing.add(plan.pk)
                hub.spawn(_play_while_held(plan))


take_up_games = Coalesced(_take_up_games)
