"""No page stores anything: their scripts call the API."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import player, viewer
from games.accounts.ranked import ranked_obstacle
from games.contests.models import Format
from games.contests.ratings import PROVISIONAL_MATCHES
from games.core.errors import NotFound
from games.play.access import own_game
from games.play.kinds import Among, parse_among
from games.play.terms import now_ms, to_ms
from games.play.views import table_context
from games.races import ghosts
from games.races.leaderboard import rating_count, rating_table
from games.races.lobby import describe_lobby
from games.races.models import FEWEST_PLAYERS, MOST_PLAYERS
from games.races.standings import RaceState, describe_race
from games.solver import LEVELS

RATINGS_PER_PAGE = 50
_RIVALS = {
    "computer": pgettext_lazy("whom to race", "A computer"),
    "anyone": pgettext_lazy("whom to race", "Anyone"),
    "friends": pgettext_lazy("whom to race", "Friends"),
}


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    me = viewer(request)
    rooms = describe_lobby(me, with_awaited=False).model_dump(mode="json")
    against = request.GET.get("against")
    context = {
        "mine": rooms.pop("mine"),
        "lobby": rooms,
        "ghosts": ghosts.suggested_ghosts(me),
        "seat_choices": range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
        "levels": LEVELS,
        "rivals": _RIVALS,
        "against": against if against in _RIVALS else "computer",
        "is_member": me and not me.is_guest,
        "ratings": me.ratings.filter(among=Among.PEOPLE) if me else [],
        "obstacle": me and ranked_obstacle(me),
    }
    return render(request, "races/lobby.html", context)


@require_safe
@never_cache
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    state = describe_race(race_id)
    facts = state.model_dump(mode="json")
    context = {
        "race": facts,
        "title": gettext("Rematch") if state.rematch_of else state.title,
        "description": _description(state),
        "data": {"race": facts, "me": request.user.get_username() or None, "now": now_ms()},
    }
    return render(request, "races/race.html", context)


def _description(race: RaceState) -> str:
    """A chat shows this in the preview of its link."""
    if race.status == "finished":
        return gettext("A race of Rouge et Noir: see the result and the replays.")
    if race.status != "waiting" or race.rematch_of:
        return gettext("A live race of Rouge et Noir: come and watch.")
    if race.format == Format.SPRINT:
        return gettext("A five-minute sprint of Rouge et Noir: take a seat, or watch.")
    return gettext("A live race of Rouge et Noir: take a seat, or watch.")


@require_safe
@never_cache
def ghost(request: HttpRequest, ghost_id: str) -> HttpResponse:
    game = ghosts.find_ghost(ghost_id, viewer(request))
    return render(request, "races/ghost.html", {"ghost": ghosts.describe_ghost(game)})


@require_safe
@never_cache
@login_required
def ghost_race(request: HttpRequest, ghost_id: str, game_id: str) -> HttpResponse:
    game = own_game(game_id, player(request))
    if game.page != request.path:
        raise NotFound(_("That game is not a race with this ghost."))
    try:
        run = ghosts.describe_run(ghosts.find_ghost(ghost_id, player(request)))
    except NotFound:
        # The ghost has been deleted, banned or struck, and what is left is plain practice.
        return render(request, "play/game.html", table_context(game))
    data = {
        "ghost": run.model_dump(),
        "me": player(request).username,
        "opens_at": to_ms(game.opens_at),
        "now": now_ms(),
    }
    template = "races/ghost_result.html" if game.is_finished else "races/ghost_table.html"
    context = {**table_context(game), "ghost": run, "data": data}
    return render(request, template, context)


@require_safe
@never_cache
def ratings(request: HttpRequest) -> HttpResponse:
    among = parse_among(request.GET.get("players"), Among.PEOPLE)
    counts = {format: rating_count(format, among) for format in Format}
    usual = Format.FULL if counts[Format.FULL] else Format.SPRINT
    asked = request.GET.get("format")
    format = Format(asked) if asked in Format.values else usual
    pages = Paginator(range(counts[format]), RATINGS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    offset = (page.number - 1) * RATINGS_PER_PAGE
    table = rating_table(viewer(request), RATINGS_PER_PAGE, offset, format, among)
    rows = table.entries
    if table.me is not None and table.me not in rows:
        rows = sorted([*rows, table.me], key=lambda row: row.rank)
    context = {
        "rows": rows,
        "me": table.me,
        "page": page,
        "format": format,
        "among": among,
        "has_ratings": any(counts.values()),
        "has_programs": any(rating_count(each, Among.PROGRAMS) for each in Format),
        "provisional_matches": PROVISIONAL_MATCHES,
    }
    return render(request, "races/ratings.html", context)
