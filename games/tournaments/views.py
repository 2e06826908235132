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
from games.contests.contest import contest_named
from games.core.errors import NotFound, TooMany
from games.core.http.addresses import client_address
from games.core.http.throttle import throttle
from games.fair_play import browsers
from games.play.models import Game
from games.play.summaries import GameTerms
from games.play.terms import now_ms
from games.tournaments import access, members, models
from games.tournaments.access import Visit
from games.tournaments.models import MOST_PLAYERS, TOURNAMENT, Tournament
from games.tournaments.scoring import why_void
from games.tournaments.standings import LEADERS, TOTALS, Standings

CODES_PER_HOUR = 2 * MOST_PLAYERS
"""This limit is for each address, since a whole hall may share one."""
LONGEST_TYPED = 40


@require_safe
@never_cache
@login_required
def new(request: HttpRequest) -> HttpResponse:
    draft = Tournament(club_id=request.GET.get("club") or None)
    if draft.club_id:
        access.require_runs_club(draft, player(request))
    context = {
        "club": draft.club,
        "name_length": models.NAME_LENGTH,
        "most_rounds": models.MOST_ROUNDS,
        "most_minutes": models.MOST_MINUTES,
        "most_days": models.MOST_DAYS,
    }
    return render(request, "tournaments/new.html", context)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    visit = access.visible(tournament_id, viewer(request))
    found, round = visit.tournament, visit.tournament.in_play
    game = members.game_of(round, visit.viewer)
    context = _context(visit, game)
    # The feed says whether they are still removed.
    obstacle = None if context["tournament"]["me"]["removed"] else visit.obstacle()
    second_look = round and not obstacle and _warns_of_a_second_look(request, round.deal_id, game)
    context["data"] |= {
        "second_look_in": found.round if second_look else None,
        "has_obstacle": obstacle is not None,
        "terms": GameTerms.of(Game(**contest_named(TOURNAMENT).terms)).model_dump(mode="json"),
    }
    context |= {
        "obstacle": obstacle,
        "joins_club": found.club is not None and not visit.in_club,
        "seen_round": round if second_look else None,
        "description": _description(found),
    }
    return render(request, "tournaments/tournament.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    visit = access.visible(tournament_id, viewer(request))
    game = members.game_of(visit.tournament.in_play, visit.viewer)
    return render(request, "tournaments/screen.html", _context(visit, game))


@require_safe
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Find a tournament by its short code. Joining it takes a press on its own page."""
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


def _warns_of_a_second_look(request: HttpRequest, deal_id: int, game: Game | None) -> bool:
    """If it does not, the page opens the viewer's game by itself, so this browser is shown it."""
    if game is None:
        return browsers.is_second_look(request, deal_id)
    return not browsers.show_unless_it_costs_a_rank(request, game)


def _context(visit: Visit, game: Game | None) -> dict[str, Any]:
    """`game` is the viewer's in the round in play. Until it is over, the feed brings that table."""
    standings, round = Standings(visit), visit.tournament.current
    table = standings.my_round(round, LEADERS) if round and round.finished_at else None
    game_id = game.pk if game else None
    state = standings.my_state(table.my_game if table else game_id, TOTALS)
    facts = state.model_dump(mode="json")
    result = None
    if round and game and game.is_finished and state.me.standing:
        is_struck = round.number in state.me.standing.struck
        void = why_void(visit.tournament, game, is_struck, game.moves > 0)
        result = {"status": game.status, "void": void}
    data = {
        "tournament": facts,
        "round": table and table.model_dump(mode="json"),
        "result": result,
        "viewer": visit.viewer and visit.viewer.username,
        "now": now_ms(),
    }
    return {"tournament": facts, "invitation": state.me.club_link or state.url, "data": data}


def _description(tournament: Tournament) -> str:
    """A chat shows this in the preview of its link."""
    if tournament.finished_at is not None:
        return gettext("A tournament of Rouge et Noir: see the results and the replays.")
    return gettext("A tournament of Rouge et Noir, where everyone gets the same cards: join in.")
