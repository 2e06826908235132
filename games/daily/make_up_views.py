from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.auth import player, viewer
from games.daily.achievements import streak_of
from games.daily.attempts import attempt_on
from games.daily.days import parse_day, today
from games.daily.make_ups import practise_day
from games.fair_play import browsers
from games.play.views import table_context


@require_POST
def start_practice(request: HttpRequest, day: str) -> HttpResponse:
    chosen = parse_day(day)
    if viewer(request) is None:
        return redirect_to_login(f"/daily/{chosen}")
    return redirect(practise_day(request, chosen))


@require_safe
@never_cache
@login_required
def table(request: HttpRequest, day: str) -> HttpResponse:
    """Show the game with which the player made up a day."""
    user, chosen = player(request), parse_day(day)
    if not (game := user.games.select_related("deal").filter(make_up__challenge=chosen).first()):
        return redirect("daily-day", chosen)
    if not game.is_sealed:
        browsers.show(request, game)
    context = table_context(game) | {"day": chosen, "streak": streak_of(user)}
    context["today_played"] = (attempt := attempt_on(today(), user)) and attempt.game.is_finished
    return render(request, "daily/make_up.html", context)
