"""The front page, a player's own pages, and the download and deletion of their account."""

from datetime import date
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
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
from games.clubs.daily_tables import tables_for
from games.coach.habits import still_to_judge
from games.core.db.prepared import prepared
from games.core.http.streaming import streamed_file
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.daily.days import Period, today, yesterday
from games.daily.models import DAILY
from games.daily.player_days import find_player_day
from games.daily.tables import Table, read_entries
from games.play.kinds import Among, own_table, parse_among
from games.play.models import Game
from games.play.summaries import summarise
from games.players.deletion import DeletionForm, delete_account
from games.players.export import export_pieces
from games.players.profiles import (
    best_games,
    find_player,
    listed_games,
    overview_of,
    whole_games,
)
from games.tournaments.members import waiting_for
from games.tournaments.models import Tournament

_RECENT_GAMES = 5
_GAMES_PER_PAGE = 30
_DOWNLOADS_AN_HOUR = 10
_TOURNAMENTS = 3


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    shown, user = find_player(name), viewer(request)
    played = listed_games(shown, user).order_by()
    by_program = set(played.values_list("by_program", flat=True).distinct())
    among = parse_among(request.GET.get("players"), own_table(by_program == {True}))
    overview = overview_of(shown, user, among)
    homes = [(game.at, game.cards_home) for game in overview.progress]
    costs = [(game.at, round(100 * game.cost)) for game in overview.mistakes.games]
    of_mistakes = bool(costs) and (request.GET.get("chart") == "mistakes" or len(homes) == 1)
    context = {
        "among": among,
        "has_programs": True in by_program,
        "is_own": shown == user,
        "profile": overview,
        "of_mistakes": of_mistakes,
        "points": costs if of_mistakes else homes,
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
    if user is None:
        return render(request, "players/front_guest.html")
    day = find_player_day(today(), user)
    context: dict[str, Any] = {"day": day, "tournaments": _waiting(user.pk)}
    if user.is_guest:
        return render(request, "players/front_guest.html", context)
    has_posted = bool(day and day.attempt and day.attempt.game.is_finished)
    placed = _placed(user, today() if has_posted else yesterday())
    context |= {
        "daily_leads": day and not has_posted,
        "placed": placed,
        "asking_clubs": [club for club in placed["clubs"] if club["asks_to_list"]],
        "streak": day and day.streak,
        "game": next(iter(_in_progress(user.pk)), None),
    }
    return render(request, "players/front.html", context)


def _placed(user: User, day: date) -> dict[str, Any]:
    """Give their place on a day among everyone, and in each of their clubs."""
    table = Table(Period.around(day), Among.PEOPLE)
    place = next((entry.place for entry in read_entries([table.key], [user.pk])), None)
    return {
        "is_today": day == today(),
        "place": place and place.model_dump(),
        "clubs": tables_for([user.pk], table.period, sealed=False, limit=0)[user.pk],
    }


@prepared
def _waiting(player_id: int) -> QuerySet[Tournament]:
    return waiting_for(User(pk=player_id))[:_TOURNAMENTS]


@prepared
def _in_progress(player_id: int) -> QuerySet[Game]:
    """Find their newest open game. The daily's has a place of its own."""
    unfinished = Game.objects.listed().filter(player=player_id, finished_at=None)
    return unfinished.exclude(mode=DAILY).select_related("deal").order_by("-created_at")[:1]
