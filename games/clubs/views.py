import re
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import player, viewer
from games.clubs import summaries
from games.clubs.access import club_inviting, find_club
from games.clubs.daily_tables import daily_table
from games.clubs.members import REMOVED
from games.clubs.models import Club
from games.clubs.seasons import find_season, season_table, tournaments_in
from games.core.text.words import Text
from games.daily.days import Period, PeriodKind, today
from games.daily.player_days import find_player_day
from games.daily.views import day_page
from games.tournaments.models import Tournament

_PAGE_SIZE = 25
_FEW = 5
_EVERYONE = 10**6
_PERIOD_NAMES: dict[PeriodKind, Text] = {"day": _("Day"), "week": _("Week"), "month": _("Month")}
_LONGEST_SEARCH = 200
_TOURNAMENT = re.compile(r"/tournaments/([a-z0-9]+)")


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user, search = viewer(request), request.GET.get("search", "")[:_LONGEST_SEARCH]
    listed = summaries.listed_clubs(search, user)
    if user and not search:
        # Their own clubs have a list above this one.
        listed = listed.exclude(pk__in=user.memberships.values("club"))
    page = _page(request, listed)
    context: dict[str, Any] = {
        "listed": [summaries.outline_of(club) for club in page],
        "page": page,
        "search": search,
    }
    if user:
        clubs = summaries.clubs_of(user).with_size_and_role(user)
        mine = Tournament.objects.of_player(user)
        past = list(mine.past()[: _FEW + 1])
        context |= {
            "mine": [summaries.outline_of(club) for club in clubs],
            "tournaments": [*mine.coming(), *past[:_FEW]],
            "more_past": len(past) > _FEW,
        }
    return render(request, "clubs/index.html", context)


@require_safe
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """`next` leads on to today's challenge or a tournament, so that one link is enough."""
    club, wanted = club_inviting(key), request.GET.get("next", "")
    named = _TOURNAMENT.fullmatch(wanted)
    event = named and club.tournaments.filter(pk=named[1]).first()
    to_daily = wanted.startswith("/daily")  # a message may have added a full stop
    then = event.get_absolute_url() if event else f"/daily?club={club.pk}" if to_daily else ""
    if club.has_member(viewer(request)):
        return redirect(then or club)
    context = {
        "invitation": summaries.invitation_to(club),
        "route": f"/club-invitations/{club.invitation}",
        "then": then,
        "event": event.pk if event and not event.finished_at else None,
        "obstacle": _obstacle(request, club),
    }
    if to_daily and not context["obstacle"] and find_player_day(today(), None):
        return day_page(request, invited=context)
    return render(request, "clubs/invitation.html", context)


@require_safe
@never_cache
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    user, key = viewer(request), request.GET.get("period")
    club = find_club(club_id, user)
    period = Period.parse(key) if key else Period.around(today())
    board = daily_table(club, period, user, 0, _EVERYONE)
    page = _page(request, board.entries)
    board.entries, board.offset = list(page), (page.number - 1) * _PAGE_SIZE
    held = club.tournaments.seen_by(user)
    context = {
        "club": summaries.details(club, viewer(request)),
        "obstacle": _obstacle(request, club),
        "is_orphaned": club.orphaned_at and not club.closed_at,
        "tabs": {Period.around(today(), kind): name for kind, name in _PERIOD_NAMES.items()},
        "period": period,
        "page": page,
        "board": board.model_dump(mode="json"),
        "season": season_table(find_season(club), user, 0, _PAGE_SIZE).model_dump(),
        "coming": held.coming(),
        "has_past": held.past().exists(),
    }
    return render(request, "clubs/club.html", context)


@require_safe
@never_cache
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id, viewer(request))
    size = 2 * _PAGE_SIZE
    page = _page(request, range(club.size), size)
    context = {
        "club": summaries.details(club, viewer(request)),
        "page": page,
        "members": summaries.members_of(club, (page.number - 1) * size, size),
        "has_tournaments": club.tournaments.exists(),
    }
    return render(request, "clubs/members.html", context)


@require_safe
@never_cache
def tournaments(request: HttpRequest, club_id: str) -> HttpResponse:
    club = find_club(club_id, viewer(request))
    page = _page(request, club.tournaments.seen_by(viewer(request)).past())
    context = {"club": summaries.details(club, viewer(request)), "page": page}
    return render(request, "clubs/tournaments.html", context)


@require_safe
@never_cache
@login_required
def my_tournaments(request: HttpRequest) -> HttpResponse:
    page = _page(request, Tournament.objects.of_player(player(request)).past())
    return render(request, "clubs/tournaments.html", {"page": page})


@require_safe
@never_cache
def season(request: HttpRequest, club_id: str, number: int) -> HttpResponse:
    club = find_club(club_id, viewer(request))
    chosen = find_season(club, number)
    table = season_table(chosen, viewer(request), 0, _EVERYONE)
    context = {
        "club": summaries.details(club, viewer(request)),
        "season": table.model_dump(),
        "tournaments": tournaments_in(chosen, viewer(request)),
    }
    return render(request, "clubs/season.html", context)


def _obstacle(request: HttpRequest, club: Club) -> "Text | None":
    return REMOVED if club.removals.filter(player=request.user.pk).exists() else None


def _page(request: HttpRequest, rows: Any, size: int = _PAGE_SIZE) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
