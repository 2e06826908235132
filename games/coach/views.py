from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.coach import lines
from games.coach.habits import KINDS
from games.play import access


@require_safe
@never_cache
def game_review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = access.reviewable_game(game_id, viewer(request))
    line = lines.of_game(game)
    assert game.deal is not None
    reviewed = {
        "id": game.pk,
        "early": game.has_early_review,
        "deal": game.deal.number or None,
        "rules": line.rules,
        "deck": line.deck.split(),
        "prefix": line.prefix.split(),
        "moves": line.moves.split(),
    }
    return render(
        request, "coach/review.html", {"game": game, "reviewed": reviewed, "kinds": KINDS}
    )


@require_safe
def guest_review(request: HttpRequest) -> HttpResponse:
    """The deal and its moves are in the address's fragment, which only the page reads."""
    return render(request, "coach/review.html", {"reviewed": None, "kinds": KINDS})
