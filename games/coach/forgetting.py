"""A job holds a copy of a game's moves, which must go when the game does."""

from collections import defaultdict

from django.db.models import QuerySet

from games.coach.models import Job
from games.play.log import moves_over_time
from games.play.models import Game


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
