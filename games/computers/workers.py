"""Working out the computers' plans, which runs the solver."""

from django.db.models import F

from games import solver
from games.computers.driver import PLANNED
from games.computers.models import Plan
from games.computers.playing import play_what_is_due
from games.core.jobs.queues import Queue
from games.core.jobs.workers import register
from games.core.realtime.hub import hub
from games.play.state import RESIGN


@register
class Plans(Queue[Plan]):
    """Games come before yardsticks, and the first to open comes first."""

    name, poll_seconds = "plans", 0.25
    jobs = Plan.objects.filter(pending=True, steps="").order_by(
        F("game__opens_at").asc(nulls_last=True), "-deal", "level"
    )

    def run(self, plan: Plan) -> None:
        start = plan.game.starting_position() if plan.game else plan.deal.opening_position()
        played = solver.play_as(plan.level, start, plan.seed)
        plan.finish(
            steps=" ".join(f"{step.at_ms}:{step.move or RESIGN}" for step in played.steps),
            cards_home=played.cards_home,
            score_moves=played.score_moves,
            score_ms=played.score_ms,
            pending=plan.game is not None,
        )
        _have_it_played(plan)

    def give_up(self, plan: Plan, *, worker_died: bool) -> None:
        """The computer resigns, so that nobody waits for it. A yardstick is never shown."""
        plan.finish(steps=f"1000:{RESIGN}" if plan.game_id else "")
        _have_it_played(plan)


def _have_it_played(plan: Plan) -> None:
    if settled := Plan.objects.filter(pk=plan.pk, settled=True).first():
        play_what_is_due(settled)
    elif plan.game_id:
        hub.publish_on_commit(PLANNED)
