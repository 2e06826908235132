"""One player's dailies: streaks and results."""

from collections.abc import Iterable

from django.db.models import Sum

from games.accounts.models import User
from games.daily.days import today
from games.daily.leaderboards import rank_of
from games.daily.models import Attempt, Challenge, Standing, Tally
from games.daily.schemas import Result, Streak
from games.daily.scoring import points_for
from games.engine.cards import DECK_SIZE


def streak_of(player: User) -> Streak:
    """Challenges played in a row. A day with none breaks no streak, nor does today."""
    attempts = Attempt.objects.filter(player=player, struck=False)
    played = set(attempts.values_list("challenge", flat=True))
    current_day, run, best = today(), 0, 0
    held = Challenge.objects.filter(day__range=(min(played, default=current_day), current_day))
    for day in held.order_by("day").values_list("day", flat=True):
        if day in played:
            run += 1
        elif day != current_day:
            run = 0
        best = max(best, run)
    return Streak(current=run, best=best, days_played=len(played))


def best_results_of(player: User, limit: int = 5) -> list[Result]:
    order = ("-game__cards_home", "game__score_moves", "game__score_ms")
    posted = Attempt.objects.filter(player=player, struck=False, game__finished_at__isnull=False)
    return results_of(posted.select_related("game__deal").order_by(*order)[:limit])


def results_of(attempts: Iterable[Attempt]) -> list[Result]:
    """Pass one player's attempts, with their games and deals selected."""
    by_key = {attempt.challenge_id.isoformat(): attempt for attempt in attempts}
    players = {attempt.player_id for attempt in by_key.values()}
    standings = Standing.objects.filter(player__in=players, period__in=by_key)
    ranks = {standing.period: rank_of(standing) for standing in standings}
    tallies = Tally.objects.filter(period__in=by_key)
    totals = dict(tallies.values_list("period").annotate(Sum("players")))
    return [_result(each, ranks.get(key), totals.get(key, 0)) for key, each in by_key.items()]


def _result(attempt: Attempt, rank: int | None, players: int) -> Result:
    game = attempt.game
    return Result(
        day=attempt.challenge_id,
        game=game.pk,
        url=game.get_absolute_url(),
        finished=game.is_finished,
        struck=attempt.struck,
        sealed=game.is_sealed,
        won=game.cards_home == DECK_SIZE,
        cards_home=game.cards_home,
        moves=game.score_moves,
        seconds=game.score_ms / 1000,
        points=points_for(game.cards_home),
        rank=rank,
        players=players,
    )
