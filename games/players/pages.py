from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.auth import player, viewer
from games.coach.habits import still_to_judge
from games.core.http.streaming import streamed_file
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.play.kinds import own_table, parse_among
from games.play.summaries import summarise
from games.players.deletion import delete_account
from games.players.export import export_pieces
from games.players.forms import DeletionForm
from games.players.profiles import find_player, profile_of
from games.players.statistics import listed_games, whole_games

_RECENT_GAMES = 5
_GAMES_PER_PAGE = 30
_DOWNLOADS_AN_HOUR = 10


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    shown = find_player(name)
    played = listed_games(shown, viewer(request)).order_by()
    by_program = set(played.values_list("by_program", flat=True).distinct())
    among = parse_among(request.GET.get("players"), own_table(by_program == {True}))
    described = profile_of(shown, viewer(request), among)
    context = {
        "among": among,
        "has_programs": True in by_program,
        "profile": described,
        "statistics": described.statistics,
        "streak": described.streak,
        "unjudged": still_to_judge(whole_games(played, among)) if shown == viewer(request) else [],
        "charts": described.model_dump(
            mode="json",
            include={
                "progress",
                "mistakes",
                "rating_history",
                "sprint_rating_history",
                "puzzle_rating_history",
            },
        ),
        "recent": summarise(listed_games(shown, viewer(request))[:_RECENT_GAMES], viewer(request)),
    }
    return render(request, "players/profile.html", context)


@require_safe
@never_cache
def history(request: HttpRequest, name: str) -> HttpResponse:
    shown = find_player(name)
    pages = Paginator(listed_games(shown, viewer(request)), _GAMES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context = {"name": shown.username, "page": page, "games": summarise(page, viewer(request))}
    return render(request, "players/history.html", context)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponseBase:
    user, limit = player(request), _DOWNLOADS_AN_HOUR
    message = filled(
        ngettext_lazy(
            "You can download your data %(count)s time an hour.",
            "You can download your data %(count)s times an hour.",
            "count",
        ),
        count=limit,
    )
    throttle(f"download:{user.pk}", limit=limit, seconds=3600, message=message)
    name = f"rouge-et-noir-{user.username}.json"
    return streamed_file(request, export_pieces(user), name=name, content_type="application/json")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def deletion(request: HttpRequest) -> HttpResponse:
    form = DeletionForm(player(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "players/delete.html", {"form": form})
    delete_account(player(request))
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
