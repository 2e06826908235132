"""A job holds a copy of a game's moves, which must go when the game does."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.coach.models import Job, JudgedGame
from games.play.log import moves_over_time
from games.play.models import Game


@register
class CoachData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        judged = JudgedGame.objects.filter(game__player=player).exclude(play=None)
        rows = judged.order_by("game__created_at").values("game", "luck", "play", "mistakes")
        return {"judged_games": list(rows)}

    def erase(self, player: User) -> None:
        JudgedGame.objects.filter(game__player=player).delete()


def forget_games(games: QuerySet[Game]) -> None:
    """Delete the jobs about any position that these games reached. Call it before they go."""
    asked: dict[tuple[str, str], list[tuple[str, list[str]]]] = defaultdict(list)
    on_their_deals = Job.objects.filter(deck__in=games.values("deal__deck"))
    for pk, rules, deck, moves in on_their_deals.values_list("pk", "rules", "deck", "moves"):
        asked[rules, deck].append((pk, moves.split()))
    for game in games.filter(deal__deck__in=on_their_deals.values("deck")).select_related("deal"):
        assert game.deal is not None
        jobs = asked[game.deal.rules, game.deal.deck]
        theirs = {pk for stood in moves_over_time(game.pk) for pk, moves in jobs if moves == stood}
        Job.objects.filter(pk__in=theirs).delete()
