"""No page stores anything: their scripts call the API."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import player, viewer
from games.accounts.models import User
from games.contests.contest import contest_named
from games.core.errors import NotFound, TooMany
from games.core.http.addresses import client_address
from games.core.http.throttle import throttle
from games.fair_play import browsers
from games.play.models import Game
from games.play.summaries import GameTerms
from games.play.terms import now_ms
from games.tournaments import access, creating, members
from games.tournaments.describing import state_for
from games.tournaments.feed import LEADERS, TOTALS
from games.tournaments.models import (
    MOST_DAYS,
    MOST_MINUTES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    NAME_LENGTH,
    TOURNAMENT,
    Tournament,
)
from games.tournaments.round_tables import round_for

CODES_PER_HOUR = 2 * MOST_PLAYERS
"""For each address, since a whole hall may share one."""
LONGEST_TYPED = 40


@require_safe
@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    club_id = request.GET.get("club")
    context = {
        "club": creating.club_run_by(player(request), club_id) if club_id else None,
        "name_length": NAME_LENGTH,
        "most_rounds": MOST_ROUNDS,
        "most_minutes": MOST_MINUTES,
        "most_days": MOST_DAYS,
    }
    return render(request, "tournaments/new.html", context)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    me = viewer(request)
    found = access.visible(tournament_id, me)
    context = _context(found, me)
    # The feed says whether they are still removed.
    is_removed = context["tournament"]["me"]["removed"]
    obstacle = access.obstacle(found, me) if me and not is_removed else None
    second_look = obstacle is None and _warns_of_a_second_look(request, found)
    context["data"] |= {
        "second_look_in": found.round if second_look else None,
        "has_obstacle": obstacle is not None,
        "terms": GameTerms.of(Game(**contest_named(TOURNAMENT).terms)).model_dump(mode="json"),
    }
    context |= {
        "obstacle": obstacle,
        "joins_club": found.club is not None and not found.club.has_member(me),
        "seen_round": found.in_play if second_look else None,
        "description": _description(found),
        "who_may_join": _who_may_join(found, bool(context["tournament"]["me"]["club_link"])),
    }
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = access.visible(tournament_id, viewer(request))
    return render(request, "tournaments/screen.html", _context(found, viewer(request)))


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Finds a tournament by its short code. Joining it takes a press on its own page."""
    typed = request.GET.get("code", "").strip()[:LONGEST_TYPED]
    context = {"typed": typed, "longest": LONGEST_TYPED}
    if not typed:
        return render(request, "tournaments/join.html", context)
    try:
        too_many = _("Too many codes have been tried from this network.")
        key = f"join:{client_address(request)}"
        throttle(key, limit=CODES_PER_HOUR, seconds=3600, message=too_many)
        return redirect(access.with_code(typed, viewer(request)))
    except (NotFound, TooMany) as refusal:
        context["error"] = refusal
        return render(request, "tournaments/join.html", context, status=refusal.status)


def _warns_of_a_second_look(request: HttpRequest, tournament: Tournament) -> bool:
    """Otherwise the page opens the viewer's game by itself, so this browser is shown it."""
    if (round := tournament.in_play) is None:
        return False
    if (game := members.game_of(tournament, viewer(request))) is None:
        return browsers.is_second_look(request, round.deal_id)
    return not browsers.show_unless_it_costs_a_rank(request, game)


def _context(tournament: Tournament, me: User | None) -> dict[str, Any]:
    state = state_for(tournament, me, TOTALS).model_dump(mode="json")
    latest = round_for(tournament, tournament.round, me, LEADERS) if tournament.round else None
    invitation = state["me"]["club_link"] or tournament.get_absolute_url()
    data = {
        "tournament": state,
        "round": latest and latest.model_dump(mode="json"),
        "viewer": me and me.username,
        "now": now_ms(),
    }
    return {"tournament": state, "invitation": invitation, "data": data}


def _description(tournament: Tournament) -> str:
    """For the preview of its link in a chat."""
    if tournament.finished_at is not None:
        return gettext("A tournament of Rouge et Noir: see the results and the replays.")
    return gettext("A tournament of Rouge et Noir, where everyone gets the same cards: join in.")


def _who_may_join(tournament: Tournament, runs_club: bool) -> str:
    if runs_club:
        return gettext("Anyone with this link can join the club, and then play.")
    if tournament.club is not None:
        return gettext("Only the club’s members can play.")
    return gettext("Anyone with this link can join, or watch.")
