"""No page stores anything: their scripts call the API."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import player, viewer
from games.accounts.ranked import ranked_obstacle
from games.core.errors import NotFound
from games.play.access import own_game
from games.play.models import Game
from games.play.pages import table_context
from games.play.summaries import GameTerms
from games.play.terms import now_ms, to_ms
from games.races import ghosts, rooms
from games.races.contest import Races
from games.races.leaderboard import rating_count, rating_of, rating_table
from games.races.lobby import describe_lobby, describe_rooms
from games.races.models import FEWEST_PLAYERS, MOST_PLAYERS
from games.races.standings import describe_race

RATINGS_PER_PAGE = 50


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    me = viewer(request)
    context: dict[str, object] = {
        "lobby": describe_lobby().model_dump(mode="json"),
        "ghosts": ghosts.suggested_ghosts(me),
        "seat_choices": range(FEWEST_PLAYERS, MOST_PLAYERS + 1),
    }
    if me is not None:
        mine = describe_rooms(rooms.races_of(me))
        context |= {"mine": mine, "rating": rating_of(me), "obstacle": ranked_obstacle(me)}
    return render(request, "races/lobby.html", context)


@require_safe
@never_cache
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    state = describe_race(race_id).model_dump(mode="json")
    data = {
        "race": state,
        "me": request.user.get_username() or None,
        "now": now_ms(),
        "terms": GameTerms.of(Game(**Races.terms)).model_dump(mode="json"),
    }
    return render(request, "races/race.html", {"race": state, "data": data})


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
        # The ghost went with its player's account, and what is left is plain practice.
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
    page = Paginator(range(rating_count()), RATINGS_PER_PAGE).get_page(request.GET.get("page"))
    table = rating_table(viewer(request), RATINGS_PER_PAGE, (page.number - 1) * RATINGS_PER_PAGE)
    rows = table.entries
    if table.me is not None and table.me not in rows:
        rows = sorted([*rows, table.me], key=lambda row: row.rank)
    return render(request, "races/ratings.html", {"rows": rows, "me": table.me, "page": page})
