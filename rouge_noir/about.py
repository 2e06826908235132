"""The about and privacy pages. Each period that they state is the one that the code keeps to."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from games.accounts import waiting_guest
from games.accounts.cookies import MESSAGES_COOKIE
from games.fair_play import browsers
from games.fair_play.own_data import CHECK_DAYS
from rouge_noir.hosting import rotation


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
            "guest": waiting_guest.COOKIE,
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


urlpatterns = [path("about", about, name="about"), path("privacy", privacy, name="privacy")]
