"""The guide and the lesson. The guide's foundations are drawn from the engine's own rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games.engine import CLASSIC, STANDARD, Rules
from games.engine.cards import FRESH_DECK, Cards, format_cards

_CARDS_SHOWN = 5


def climb(rules: Rules, foundation: int) -> str:
    """The first cards of one upward foundation, mixing suits wherever the rules allow."""
    pile: Cards = ()
    while len(pile) < _CARDS_SHOWN and (need := rules.need(foundation, pile)):
        fitting = [card for card in FRESH_DECK if need.is_met_by(card)]
        pile += (fitting[len(pile) // 2 % len(fitting)],)
    return format_cards(pile)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        name: {"name": rules.name, "climbs": [climb(rules, 0), climb(rules, 2)]}
        for name, rules in (("standard", STANDARD), ("classic", CLASSIC))
    }
    return render(request, "guide/guide.html", context)


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "guide/lesson.html")


urlpatterns = [path("guide", guide, name="guide"), path("guide/lesson", lesson, name="lesson")]
