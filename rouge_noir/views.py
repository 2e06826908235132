"""The pages that explain the game and the site. Each takes its facts from the code."""

from datetime import timedelta

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.accounts.guests import GUEST_COOKIE
from games.accounts.sessions import MESSAGES_COOKIE
from games.coach.course import COURSE, WON_WITHOUT
from games.engine import CLASSIC, STANDARD, Rules
from games.engine.cards import FRESH_DECK, Cards, format_cards
from games.fair_play import browsers
from games.fair_play.own_data import CHECK_DAYS
from games.puzzles.ratings import rating_of
from rouge_noir.hosting import rotation

_CARDS_SHOWN = 5


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html", {"needs_email": settings.RANKED_NEEDS_EMAIL})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "sends_mail": settings.SENDS_MAIL,
        "needs_email": settings.RANKED_NEEDS_EMAIL,
        "holds_results": settings.AUTO_HOLD,
        "daily_backups": settings.DAILY_BACKUPS if rotation.is_automatic() else 0,
        "cookies": {
            "session": settings.SESSION_COOKIE_NAME,
            "guest": GUEST_COOKIE,
            "csrf": settings.CSRF_COOKIE_NAME,
            "messages": MESSAGES_COOKIE,
            "language": settings.LANGUAGE_COOKIE_NAME,
            "browser": browsers.COOKIE,
        },
        "days": {
            "session": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
            "csrf": timedelta(seconds=settings.CSRF_COOKIE_AGE).days,
            "language": timedelta(seconds=settings.LANGUAGE_COOKIE_AGE).days,
            "browser": browsers.COOKIE_DAYS,
            "mark": browsers.MARK_DAYS,
            "check": CHECK_DAYS,
        },
    }
    return render(request, "about/privacy.html", context)


def host_context(request: HttpRequest) -> dict[str, object]:
    """For every template."""
    return {
        "contact": settings.CONTACT,
        "site_notice": settings.NOTICE,
        "invitation_only": settings.INVITATION_ONLY,
    }


def climb(rules: Rules, foundation: int) -> str:
    """The first cards of one upward foundation, mixing suits wherever the rules allow."""
    pile: Cards = ()
    while len(pile) < _CARDS_SHOWN and (need := rules.need(foundation, pile)):
        fitting = [card for card in FRESH_DECK if need.is_met_by(card)]
        pile += (fitting[len(pile) // 2 % len(fitting)],)
    return format_cards(pile)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    profiles = {
        name: {"name": rules.name, "climbs": [climb(rules, 0), climb(rules, 2)]}
        for name, rules in (("standard", STANDARD), ("classic", CLASSIC))
    }
    rating = (user := viewer(request)) and rating_of(user)
    context = {
        "course": COURSE,
        "won_without": WON_WITHOUT,
        "puzzle_rating": rating and dict(rating),
    }
    return render(request, "guide/guide.html", profiles | context)


@require_safe
def lesson(request: HttpRequest, name: str = "") -> HttpResponse:
    """With no name, it is the lesson on the rules."""
    if not name:
        return render(request, "guide/lesson.html")
    if name not in COURSE:
        raise Http404
    habit = {"name": name, "steps": COURSE[name].steps()}
    context = {"lesson": COURSE[name], "won_without": WON_WITHOUT, "habit": habit}
    return render(request, "guide/lesson.html", context)


urlpatterns = [
    path("about", about, name="about"),
    path("privacy", privacy, name="privacy"),
    path("guide", guide, name="guide"),
    path("guide/lesson", lesson, name="lesson"),
    path("guide/lesson/<slug:name>", lesson, name="lesson"),
]
