"""Which accounts have lately been used in one browser. Nothing is read from the device itself."""

import contextlib
import re
import secrets
from datetime import date, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from games.accounts.auth import uses_token
from games.core.errors import OUTAGES
from games.core.prepared import prepared
from games.fair_play.models import BrowserMark

COOKIE = "rouge_noir_browser"
COOKIE_DAYS = 30
MARK_DAYS = 7
_MOST_A_DAY = 20
_WELL_FORMED = re.compile("[0-9a-f]{32}")


class BrowserMarks(MiddlewareMixin):
    """Entering any contest takes a POST, so a visitor or a mere reader is never marked."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_an_act = request.method == "POST" and response.status_code < 400
        if is_an_act and not uses_token(request):
            with contextlib.suppress(*OUTAGES):
                if SESSION_KEY in request.session and request.user.pk:
                    _mark_browser(request.user.pk, request, response)
        return response


def _mark_browser(player_id: int, request: HttpRequest, response: HttpResponse) -> None:
    cookie = request.COOKIES.get(COOKIE, "")
    if not _WELL_FORMED.fullmatch(cookie):
        cookie = secrets.token_hex(16)
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=timedelta(COOKIE_DAYS),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    digest = salted_hmac(COOKIE, cookie, algorithm="sha256").hexdigest()[:32]
    today = timezone.now().date()
    # A client that drops the cookie would otherwise add a row with every request.
    seen_today = _digests_on(today, player_id)
    if digest not in seen_today and len(seen_today) < _MOST_A_DAY:
        BrowserMark.objects.bulk_create(
            [BrowserMark(player_id=player_id, digest=digest, seen_on=today)],
            update_conflicts=True,
            unique_fields=["digest", "player"],
            update_fields=["seen_on"],
        )


@prepared
def _digests_on(day: date, player_id: int) -> QuerySet[BrowserMark, str]:
    marks = BrowserMark.objects.filter(player=player_id, seen_on=day)
    return marks.values_list("digest", flat=True)


def sharing_a_browser_with(player_id: int) -> list[int]:
    digests = BrowserMark.objects.filter(player=player_id).values("digest")
    marks = BrowserMark.objects.filter(digest__in=digests).exclude(player=player_id)
    return list(marks.values_list("player", flat=True).distinct())
