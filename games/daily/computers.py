"""The five computers' results on a day's deal.

They come from unseen cards. Until the day is sealed, they and all that is worked out from them
are only for a player who has posted.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from games.accounts.models import User
from games.computers.yardsticks import all_yardsticks, order_yardsticks, yardsticks_of
from games.contests.ranking import against_computers, sort_key
from games.core.db.prepared import prepared
from games.daily.models import DAILY, Attempt, Challenge
from games.daily.places import ORDER
from games.daily.schemas import ComputerResult
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, results_among
from games.play.models import Game, Status
from games.play.modes import AgainstComputer


def computers_on(challenge: Challenge, attempt: Attempt | None) -> list[ComputerResult] | None:
    """As the player of `attempt` may know them."""
    posted = [attempt.game] if attempt and attempt.game.is_finished else []
    if not (posted or challenge.is_sealed):
        return None
    plans = yardsticks_of([challenge.deal_id]).get(challenge.deal_id, {})
    met = [against_computers(game, plans, ORDER) for game in posted if not game.struck]
    outcomes = {each.level: each.outcome for found in met for each in found}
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


def compare(games: Sequence[Game]) -> dict[str, list[AgainstComputer]]:
    """By game id, for the results that count."""
    posted = [game for game in games if game.is_finished and not game.struck]
    yardsticks = yardsticks_of({game.deal_id for game in posted})
    return {
        game.pk: against_computers(game, yardsticks.get(game.deal_id, {}), ORDER) for game in posted
    }


@prepared
def _scores(player: User, among: Among, sealed_only: bool) -> QuerySet[Game, Any]:
    games = player.games.filter(results_among(among), mode=DAILY).exclude(status=Status.PLAYING)
    shown = games.filter(deal__sealed_at__isnull=False) if sealed_only else games
    return shown.values_list("deal_id", "cards_home", "score_moves", "score_ms", named=True)


def level_beaten(player: User, viewer: User | None, among: Among) -> int:
    scores = _scores(player, among, viewer != player)
    yardsticks = yardsticks_of({score.deal_id for score in scores})
    beaten = (
        level
        for score in scores
        for level, plan in yardsticks.get(score.deal_id, {}).items()
        if sort_key(score, ORDER) < sort_key(plan, ORDER)
    )
    return max(beaten, default=0)


def order_missing_results() -> None:
    """For the latest day that has none. So days from an older release get theirs, one by one."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
