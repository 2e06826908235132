"""The front page, a player's own pages, and the download and deletion of their account."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.auth import player, viewer
from games.accounts.models import User
from games.accounts.passkeys import passkeys_of
from games.accounts.reauthentication import (
    ACCOUNT_MINUTES,
    ask_to_reauthenticate,
    authenticated_within,
)
from games.clubs.models import Club
from games.clubs.summaries import clubs_of
from games.coach.habits import still_to_judge
from games.core.db.prepared import prepared
from games.core.db.subqueries import ListOf
from games.core.http.streaming import streamed_file
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.daily.days import ONE_DAY, Period, start_of, today
from games.daily.leaderboards import rows_on
from games.daily.player_days import find_player_day
from games.daily.tables import Page, Table
from games.play.kinds import Among, own_table, parse_among
from games.play.models import Game, newest_action
from games.play.progress import starting_progress
from games.play.summaries import summarise
from games.players.charts import chart_of
from games.players.deletion import DeletionForm, delete_account
from games.players.export import export_pieces
from games.players.profiles import (
    best_games,
    find_player,
    listed_games,
    overview_of,
    statistics_in,
    streak_of,
    totals_of,
    whole_games,
)
from games.tournaments.members import waiting_for
from games.tournaments.models import Tournament

_RECENT_GAMES = 5
_GAMES_PER_PAGE = 30
_DOWNLOADS_AN_HOUR = 10
_LEADERS, _OPEN_GAMES, _CLUBS, _TOURNAMENTS = 5, 3, 6, 3


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    shown, user = find_player(name), viewer(request)
    played = listed_games(shown, user).order_by()
    by_program = set(played.values_list("by_program", flat=True).distinct())
    among = parse_among(request.GET.get("players"), own_table(by_program == {True}))
    overview = overview_of(shown, user, among)
    context = {
        "among": among,
        "has_programs": True in by_program,
        "is_own": shown == user,
        "profile": overview,
        "chart": chart_of(shown, overview, among, request.GET.get("chart")),
        "games": summarise(listed_games(shown, user)[:_RECENT_GAMES], user),
        "unjudged": still_to_judge(whole_games(played, among)) if shown == user else [],
    }
    return render(request, "players/profile.html", context)


@require_safe
@never_cache
def history(request: HttpRequest, name: str) -> HttpResponse:
    shown, user = find_player(name), viewer(request)
    best = best_games(shown, user, Among.ALL)
    has_best = best.exists()
    as_records = has_best and request.GET.get("order") == "best"
    pages = Paginator(best if as_records else listed_games(shown, user), _GAMES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {
        "name": shown.username,
        "is_own": shown == user,
        "has_best": has_best,
        "as_records": as_records,
        "page": page,
        "games": summarise(page, user),
    }
    return render(request, "players/history.html", context)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    user = player(request)
    key, limit = f"download:{user.pk}", _DOWNLOADS_AN_HOUR
    too_many = ngettext_lazy(
        "You can download your data %(count)s time an hour.",
        "You can download your data %(count)s times an hour.",
        "count",
    )
    throttle(key, limit=limit, seconds=3600, message=filled(too_many, count=limit))
    name = f"rouge-et-noir-{user.username}.json"
    return streamed_file(request, export_pieces(user), name=name, content_type="application/json")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def deletion(request: HttpRequest) -> HttpResponseBase:
    user = player(request)
    has_only_passkeys = not user.has_usable_password() and passkeys_of(user).exists()
    if has_only_passkeys and not authenticated_within(request, ACCOUNT_MINUTES):
        return ask_to_reauthenticate(request)
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "players/delete.html", {"form": form})
    delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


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
    unfinished = Game.objects.listed().filter(player=player_id, finished_at=None)
    newest = unfinished.select_related("deal").order_by("-created_at")[:_OPEN_GAMES]
    return newest.annotate(home_now=newest_action("cards_home"), moves_now=newest_action("moves"))


def _cards_home(game: Any) -> int:
    return starting_progress(game).cards_home if game.home_now is None else int(game.home_now)
