"""The pages that lead to a table. None stores anything: a page's script asks for a new game."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import player, viewer
from games.accounts.models import User
from games.core.errors import Forbidden, NotFound
from games.engine import STANDARD, BadNotation, rules_named
from games.engine.deals import parse_deal_number
from games.play.access import visible_game
from games.play.models import Game
from games.play.practice import named_deal
from games.play.progress import latest_actions
from games.play.summaries import summarise, summary_of
from games.play.terms import to_ms

GAMES_PER_PAGE = 20
_RESUME_AMONG = 50
_FILTERS = {
    "": pgettext_lazy("games", "All"),
    "playing": pgettext_lazy("games", "In play"),
    "finished": pgettext_lazy("games", "Finished"),
}


@require_safe
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    user = _practises_on_server(request)
    game = user and _last_played(user)
    return redirect(game) if game else _fresh_table(request, None, STANDARD.name)


@require_safe
@never_cache
def random_deal(request: HttpRequest) -> HttpResponse:
    return _fresh_table(request, None, STANDARD.name)


@require_safe
@never_cache
def numbered_deal(request: HttpRequest, number: str) -> HttpResponse:
    number = number.removesuffix("/")
    if sealed := named_deal(number):
        # The browser's table can shuffle a number, but needs to be given these cards.
        name = f"{sealed.origin['mode']}-{sealed.origin['day']}"
        return _fresh_table(request, name, sealed.rules, title=sealed, deck=sealed.deck.split())
    try:
        deal = str(parse_deal_number(number))
        rules = rules_named(request.GET.get("rules") or STANDARD).name
    except BadNotation as fault:
        raise NotFound(str(fault)) from None
    return _fresh_table(request, deal, rules)


@require_safe
@never_cache
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    """The owner's table. Anyone else is sent to the replay, if there is one for them to see."""
    try:
        game = visible_game(game_id, viewer(request))
    except Forbidden:
        if viewer(request) is None:
            return redirect_to_login(request.path)
        raise
    if game.player_id != request.user.pk:
        return redirect(f"/games/{game.pk}/replay")
    if game.page:
        return redirect(game.page)
    return render(request, "play/game.html", table_context(game))


def table_context(game: Game) -> dict[str, object]:
    """Give what play/game.html, and any template that extends it, needs."""
    return {"game": summary_of(game).model_dump(mode="json")}


@require_safe
@never_cache
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    status = request.GET.get("status", "")
    status = status if status in _FILTERS else ""
    games = Game.objects.listed().filter(player=player(request)).select_related("deal")
    if status:
        games = games.filter(finished_at__isnull=status == "playing")
    pages = Paginator(games.order_by("-created_at", "pk"), GAMES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    shown = summarise(page, player(request))
    context = {"page": page, "games": shown, "status": status, "filters": _FILTERS}
    return render(request, "play/games.html", context)


def _fresh_table(
    request: HttpRequest, deal: str | None, rules: str, **more: object
) -> HttpResponse:
    wanted = {"deal": deal, "rules": rules}
    # A guest's game on a past daily is kept on the server, where it can make up that day.
    if (viewer(request) if more else _practises_on_server(request)) is None:
        return render(request, "guest/table.html", wanted | more)
    return render(request, "play/dealing.html", {"wanted": wanted, **more})


def _practises_on_server(request: HttpRequest) -> User | None:
    """A guest practises in the browser, as a visitor does, so a nickname moves no game."""
    user = viewer(request)
    return None if user is None or user.is_guest else user


def _last_played(user: User) -> Game | None:
    unfinished = Game.objects.listed().filter(player=user, ranked=False, finished_at=None)
    games = unfinished.order_by("-created_at")[:_RESUME_AMONG]
    latest = latest_actions([game.pk for game in games])

    def touched_at(game: Game) -> int:
        return latest[game.pk].at_ms if game.pk in latest else to_ms(game.created_at) or 0

    return max(games, key=touched_at, default=None)
