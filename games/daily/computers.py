"""The five computers' results on a day's deal.

They come from unseen cards. Until the day is sealed, they and all that is worked out from them
are only for a player who has posted.
"""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from games.accounts.models import User
from games.computers.yardsticks import all_yardsticks, order_yardsticks, yardsticks_of
from games.contests.ranking import against_computers
from games.daily.models import DAILY, Attempt, Challenge
from games.daily.places import ORDER
from games.daily.schemas import ComputerResult
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, results_among
from games.play.models import Game
from games.play.modes import AgainstComputer


def computers_on(challenge: Challenge, attempt: Attempt | None) -> list[ComputerResult] | None:
    """As the player of `attempt` may know them."""
    posted = [attempt.game] if attempt and attempt.game.is_finished else []
    if not (posted or challenge.is_sealed):
        return None
    plans = yardsticks_of([challenge.deal_id]).get(challenge.deal_id, {})
    outcomes = {each.level: each.outcome for found in compare(posted).values() for each in found}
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


def level_beaten(player: User, viewer: User | None, among: Among) -> int:
    games = player.games.filter(results_among(among), mode=DAILY)
    if viewer != player:
        games = games.filter(deal__sealed_at__isnull=False)
    outcomes = [each for found in compare(list(games)).values() for each in found]
    return max((each.level for each in outcomes if each.outcome == "beaten"), default=0)


def order_missing_results() -> None:
    """For the latest day that has none. So days from an older release get theirs, one by one."""
    ordered = Exists(all_yardsticks().filter(deal=OuterRef("deal")))
    if challenge := Challenge.objects.filter(~ordered).order_by("-day").first():
        order_yardsticks(challenge.deal_id)
