"""One player's dailies: their streak and their results."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import QuerySet

from games.accounts.models import User
from games.core.db.prepared import prepared
from games.daily.computers import compare
from games.daily.days import today
from games.daily.leaderboards import table_sizes
from games.daily.models import Attempt, Challenge, Standing
from games.daily.places import places_by_id, would_place
from games.daily.schemas import Result, Streak
from games.daily.scoring import points_for
from games.daily.tables import table_of
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, games_among, results_among
from games.play.models import Game
from games.play.modes import Place
from games.play.summaries import fetch_players


@prepared
def _days_played(player: User, among: Among) -> QuerySet[Attempt, date]:
    attempts = Attempt.objects.filter(games_among(among, "game__"), player=player)
    return attempts.values_list("challenge", flat=True)


@prepared
def _days_held(first: date, last: date) -> QuerySet[Challenge, date]:
    held = Challenge.objects.filter(day__range=(first, last))
    return held.order_by("day").values_list("day", flat=True)


def streaks_by_day(player: User, among: Among = Among.PEOPLE) -> dict[date, int]:
    """The streak after each challenge since the player's first: 0 for one that they missed.

    A day with no challenge breaks no streak, nor does today.
    """
    played = set(_days_played(player, among))
    current_day, run, streaks = today(), 0, {}
    for day in _days_held(min(played), current_day) if played else ():
        if day in played or day != current_day:
            streaks[day] = run = run + 1 if day in played else 0
    return streaks


def streak_of(player: User, among: Among = Among.PEOPLE) -> Streak:
    runs = [0, *streaks_by_day(player, among).values()]
    return Streak(current=runs[-1], best=max(runs), days_played=sum(map(bool, runs)))


def best_results_of(
    player: User, limit: int = 5, among: Among = Among.PEOPLE, *, own: bool = False
) -> list[Result]:
    order = ("-game__cards_home", "game__score_moves", "game__score_ms")
    posted = Attempt.objects.filter(
        results_among(among, "game__"), player=player, game__finished_at__isnull=False
    )
    return results_of(posted.select_related("game__deal").order_by(*order)[:limit], own=own)


def results_of(attempts: Iterable[Attempt], *, own: bool = False) -> list[Result]:
    """Pass one player's attempts, with their games and deals selected."""
    attempts = list(attempts)
    fetch_players(attempt.game for attempt in attempts)
    places = places_of([attempt.game for attempt in attempts], own=own)
    totals = dict(table_sizes({table_of(attempt.game) for attempt in attempts}))
    return [
        _result(each, places.get(each.game_id), totals.get(table_of(each.game), 0))
        for each in attempts
    ]


def places_of(games: Sequence[Game], *, own: bool = False) -> dict[str, Place]:
    """By game id, for those that are in their day's table of people or of programs.

    Until a day is sealed, only a game's `own` player learns how it did against the computers.
    """
    posted = {game.pk: game for game in games if game.is_finished}
    players = {game.player_id for game in posted.values()}
    standings = _standings(players, {table_of(game) for game in posted.values()})
    rows = {pk: posted.get(game_id) for pk, game_id in standings}
    computers = compare([game for game in games if own or game.is_sealed])
    return {
        game.pk: place.model_copy(
            update={"final": game.is_sealed, "computers": computers.get(game.pk, [])}
        )
        for pk, place in places_by_id(list(rows)).items()
        if (game := rows[pk])
    }


@prepared
def _standings(players: set[int], tables: set[str]) -> QuerySet[Standing, tuple[int, str]]:
    standings = Standing.objects.filter(player__in=players, period__in=tables)
    return standings.values_list("pk", "game_id")


def _result(attempt: Attempt, place: Place | None, players: int) -> Result:
    game = attempt.game
    return Result(
        day=attempt.challenge_id,
        game=game.pk,
        url=game.get_absolute_url(),
        finished=game.is_finished,
        kind=game.kind,
        struck=game.struck,
        held=game.held,
        second_look=game.second_look,
        sealed=game.is_sealed,
        won=game.cards_home == DECK_SIZE,
        cards_home=game.cards_home,
        moves=game.score_moves,
        seconds=game.score_ms / 1000,
        points=points_for(game.cards_home),
        rank=place.rank if place else None,
        place=place,
        players=players,
        as_guest=attempt.as_guest,
        would_place=would_place(attempt),
    )
