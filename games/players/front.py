"""The front page: today's challenge and its leaders, and a player's games, clubs and record."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.accounts.models import User
from games.clubs.models import Club
from games.clubs.summaries import clubs_of
from games.core.db.prepared import prepared
from games.core.db.subqueries import ListOf
from games.daily.days import ONE_DAY, Period, start_of, today
from games.daily.leaderboards import rows_on
from games.daily.places import Page
from games.daily.player_days import find_player_day
from games.daily.tables import Table
from games.play.kinds import Among
from games.play.models import Action, Game
from games.play.progress import starting_progress
from games.players.statistics import statistics_in, streak_of, totals_of
from games.tournaments.members import waiting_for
from games.tournaments.models import Tournament

_LEADERS, _OPEN_GAMES, _CLUBS, _TOURNAMENTS = 5, 3, 6, 3


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    context = _daily_panel(user)
    if user is None:
        return render(request, "players/front_guest.html", context)
    [(clubs, totals)] = _clubs_and_totals(user.pk)
    context |= {"clubs": [(Club(pk=pk, name=name), asks) for pk, name, asks in clubs]}
    context |= {"tournaments": _waiting(user.pk)}
    if user.is_guest:
        return render(request, "players/front_guest.html", context)
    context |= {
        "open_games": [(game, _cards_home(game), game.moves_now or 0) for game in _open(user.pk)],
        "statistics": statistics_in(totals),
        "streak": context["day"].streak if context["day"] else streak_of(user),
    }
    return render(request, "players/front.html", context)


def _daily_panel(user: User | None) -> dict[str, Any]:
    table = Table(Period.around(today()), Among.PEOPLE)
    day = find_player_day(table.period.first, user)
    leaders, me = rows_on(table, False, Page(table.key, 0, _LEADERS), user)
    board = {
        "period": table.period.key,
        "kind": table.period.kind,
        "title": table.period.title,
        "players": table.among,
        "sealed": False,
        "offset": 0,
        "entries": [row.model_dump() for row in leaders],
        "me": me and me.model_dump(),
    }
    next_deal_at = start_of(table.period.first + ONE_DAY)
    return {"day": day, "board": board, "leaders": _LEADERS, "next_deal_at": next_deal_at}


@prepared
def _clubs_and_totals(player_id: int) -> QuerySet[User, Any]:
    user = User(pk=player_id)
    asked = user.memberships.filter(
        club=OuterRef("pk"), club__listing_asked=True, agrees_to_listing=False
    )
    clubs = clubs_of(user).filter(closed_at=None)[:_CLUBS]
    columns = ListOf(clubs, "pk", "name", Exists(asked)), totals_of(user)
    return User.objects.filter(pk=user.pk).values_list(*columns)


@prepared
def _waiting(player_id: int) -> QuerySet[Tournament]:
    return waiting_for(User(pk=player_id))[:_TOURNAMENTS]


@prepared
def _open(player_id: int) -> QuerySet[Any]:
    latest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq")[:1]
    unfinished = Game.objects.listed().filter(player=player_id, finished_at=None)
    return (
        unfinished.select_related("deal")
        .annotate(home_now=Subquery(latest.values("cards_home")))
        .annotate(moves_now=Subquery(latest.values("moves")))
        .order_by("-created_at")[:_OPEN_GAMES]
    )


def _cards_home(game: Any) -> int:
    return starting_progress(game).cards_home if game.home_now is None else int(game.home_now)
