"""Working out plans. This runs the solver, so it belongs in a worker."""

from django.db.models import F

from games import solver
from games.computers import leases
from games.computers.models import Plan
from games.computers.playing import play_what_is_due
from games.core.realtime.hub import hub
from games.play.state import RESIGN


def plan_next() -> bool:
    """False if none was waiting. Games come before yardsticks, and the first to open first."""
    waiting = leases.free().filter(steps="")
    in_turn = waiting.order_by(F("game__opens_at").asc(nulls_last=True), "-deal", "level")
    plan_ids = list(in_turn.values_list("pk", flat=True)[:1])
    for plan in leases.take(plan_ids):
        _work_out(plan)
    return bool(plan_ids)


def _work_out(plan: Plan) -> None:
    start = plan.game.starting_position() if plan.game else plan.deal.opening_position()
    played = solver.play_as(plan.level, start, plan.seed)
    Plan.objects.filter(pk=plan.pk, steps="").update(
        steps=" ".join(f"{step.at_ms}:{step.move or RESIGN}" for step in played.steps),
        cards_home=played.cards_home,
        score_moves=played.score_moves,
        score_ms=played.score_ms,
        pending=plan.game is not None,
        holder="",
        held_until_ms=0,
    )
    if plan.game is not None:
        plan.refresh_from_db()
        if plan.settled:
            play_what_is_due(plan)
        else:
            hub.publish_on_commit(leases.PLANNED)
