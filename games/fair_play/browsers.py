"""Which browser has been shown which ranked game. Nothing is read from the device itself.

A game in a browser that has seen its deal under another name is a second look, and has no rank.
Members who share a device are the exception: they all stay ranked.
"""

import contextlib
import re
import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from games.accounts.auth import uses_token, viewer
from games.accounts.models import AccountKind
from games.accounts.sessions import set_private_cookie
from games.core.db.prepared import prepared
from games.core.errors import OUTAGES
from games.core.realtime.hub import hub
from games.fair_play.models import BrowserMark
from games.play.models import Game
from games.play.writer import writer

COOKIE = "rouge_noir_browser"
COOKIE_DAYS = 90
"""From the latest mark, so it outlasts the longest round."""
MARK_DAYS = 7
_MOST_FOR_A_GAME = 20
_WELL_FORMED = re.compile("[0-9a-f]{32}")
_NEW_COOKIE = "BROWSER_COOKIE"


class BrowserMarks(MiddlewareMixin):
    """Sets the cookie, and marks a browser as its player leaves it.

    A live round is dealt with no request from the browser, so nothing has marked that one yet.
    """

    def process_request(self, request: HttpRequest) -> None:
        if request.method == "POST":
            with contextlib.suppress(*OUTAGES):
                request.META["PLAYER_BEFORE"] = request.session.get(SESSION_KEY)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        before = request.META.get("PLAYER_BEFORE")
        with contextlib.suppress(*OUTAGES):
            if before and before != request.session.get(SESSION_KEY):
                secret = Game.objects.filter(player=before, ranked=True, deal__sealed_at=None)
                unmarked = secret.filter(browser_marks=None).exclude(started_at=None)
                mark_games(request, unmarked.values_list("pk", flat=True))
        if cookie := request.META.get(_NEW_COOKIE):
            set_private_cookie(response, COOKIE, cookie, timedelta(COOKIE_DAYS))
        return response


def is_second_look(request: HttpRequest, deal_id: int | None, *, as_member: bool = False) -> bool:
    """Whether a game on this deal would be one. A visitor is taken for the guest they would be."""
    return _has_been_seen(request, _marks_here(request, deal_id), as_member)


def _has_been_seen(request: HttpRequest, marks: list[Any], as_member: bool = False) -> bool:
    user = viewer(request)
    is_member = as_member or (user is not None and not user.is_guest)
    return any(
        mark.game__started_at is not None
        and mark.game__player != (user and user.pk)
        and not (is_member and mark.game__player__kind == AccountKind.PERSON)
        for mark in marks
    )


def show_unless_it_costs_a_rank(request: HttpRequest, game: Game) -> bool:
    """For a page that opens a table by itself. If this is False, it must warn and ask instead."""
    marks = _marks_here(request, game.deal_id)
    if _would_lose_its_rank(request, game, marks):
        return False
    _mark_once(request, game, marks)
    return True


def show(request: HttpRequest, game: Game) -> None:
    """Call it when a player asks for their game on a secret deal, before they see its cards."""
    marks = _marks_here(request, game.deal_id)
    if _would_lose_its_rank(request, game, marks):
        in_play = Game.objects.filter(pk=game.pk, finished_at=None)
        game.second_look = bool(in_play.update(second_look=True))
        if game.topic:
            hub.publish_on_commit(game.topic)
    if not uses_token(request):
        _mark_once(request, game, marks)


def games_sharing_a_browser(game: Game) -> QuerySet[Game]:
    """Others' games on its deal, from any browser in which its player has lately played."""
    digests = BrowserMark.objects.filter(game__player=game.player_id).values("digest")
    marked = BrowserMark.objects.filter(digest__in=digests).values("game")
    return Game.objects.filter(pk__in=marked, deal=game.deal_id).exclude(player=game.player_id)


def _would_lose_its_rank(request: HttpRequest, game: Game, marks: list[Any]) -> bool:
    return not (game.is_finished or game.second_look) and _has_been_seen(request, marks)


def _mark_once(request: HttpRequest, game: Game, marks: list[Any]) -> None:
    if any(mark.game == game.pk for mark in marks):
        return
    digests = BrowserMark.objects.filter(game=game).values_list("digest", flat=True)
    # A client that drops the cookie would otherwise add a row with every request.
    if _digest(_cookie(request)) not in digests and len(digests) < _MOST_FOR_A_GAME:
        mark_games(request, [game.pk])


def mark_games(request: HttpRequest, game_ids: Iterable[str]) -> None:
    """It can take the place of `show` for a new game that is known to be a first look."""
    cookie, today = _cookie(request) or secrets.token_hex(16), timezone.now().date()
    if marks := [BrowserMark(game_id=pk, digest=_digest(cookie), seen_on=today) for pk in game_ids]:
        with writer.in_turn():
            BrowserMark.objects.bulk_create(marks, ignore_conflicts=True)
        request.META[_NEW_COOKIE] = cookie


def _cookie(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(COOKIE, "")
    return cookie if _WELL_FORMED.fullmatch(cookie) and not uses_token(request) else ""


def _digest(cookie: str) -> str:
    return salted_hmac(COOKIE, cookie, algorithm="sha256").hexdigest()[:32]


def _marks_here(request: HttpRequest, deal_id: int | None) -> list[Any]:
    cookie = _cookie(request)
    return _marks(_digest(cookie), deal_id) if cookie and deal_id else []


@prepared
def _marks(digest: str, deal_id: int) -> QuerySet[BrowserMark, Any]:
    marks = BrowserMark.objects.filter(digest=digest, game__deal=deal_id)
    fields = ("game", "game__player", "game__player__kind", "game__started_at")
    return marks.values_list(*fields, named=True)
