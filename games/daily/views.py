"""The pages of a day and its tables."""

import re
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from games.accounts.auth import player, viewer
from games.accounts.models import User
from games.accounts.ranked import ranked_obstacle
from games.daily import archive
from games.daily.attempts import attempt_on, start_attempt
from games.daily.challenges import neighbours, sealed_challenge_on
from games.daily.days import ONE_DAY, Period, closing_of, parse_day, periods_of, start_of, today
from games.daily.leaderboards import (
    LEADERS,
    PAGE_SIZE,
    club_tables,
    leaderboard,
)
from games.daily.models import Challenge
from games.daily.player_days import find_player_day, player_day
from games.daily.results import describe_day, unfinished_attempt, winning_line
from games.daily.schemas import Result
from games.daily.scoring import WIN_BONUS
from games.engine import secret_deck
from games.engine.cards import format_cards
from games.fair_play import browsers
from games.play.kinds import Among, parse_among
from games.play.views import table_context
from games.play.writer import writer


@require_safe
@never_cache
def day_page(
    request: HttpRequest, day: str | None = None, invited: dict[str, Any] | None = None
) -> HttpResponse:
    """Show a day's challenge above a table: its own, or that of the `period` in the address."""
    chosen, key = parse_day(day) if day else today(), request.GET.get("period")
    period = Period.parse(key) if key else Period.around(chosen)
    if period.kind == "day":
        chosen = period.first
    user, is_today = viewer(request), chosen == today()
    own = find_player_day(chosen, user)
    context: dict[str, Any] = {"period": period, "is_today": is_today}
    if own is None:
        unfinished = unfinished_attempt(user) if is_today else None
        context["unfinished"] = unfinished and unfinished.url
        return render(request, "daily/no_challenge.html", context, status=200 if is_today else 404)
    among, page = parse_among(request.GET.get("players"), Among.PEOPLE), request.GET.get("page")
    rows, of_day = PAGE_SIZE if page else LEADERS, own if period.kind == "day" else None
    board = leaderboard(period, user, among=among, page=page, limit=rows, day=of_day)
    described, clubs = describe_day(own, board), _clubs_of(user, period, board.sealed)
    context["earlier"], context["later"] = neighbours(period, own.first_day)
    context |= {
        "own": own,
        "invited": invited,
        "day": described,
        "result": described.attempt,
        "streak": own.streak,
        "is_to_make_up": own.streak and own.streak.make_up and own.streak.make_up.day == chosen,
        "unfinished": own.unfinished,
        "obstacle": user and ranked_obstacle(user),
        "second_look": _is_second_look(request, own.challenge, described.attempt),
        "board": board.model_dump(mode="json") | {"clubs": clubs},
        "club": _chosen_club(request, clubs),
        "organises": any(club["invitation_url"] for club in clubs),
        "periods": periods_of(chosen),
        "rows": rows,
    }
    if described.attempt and described.attempt.finished:
        streak = own.streak if is_today else None
        context["posted"] = described.attempt.model_dump(mode="json") | {
            "closes_at": described.closes_at,
            "clubs": clubs if of_day else _clubs_of(user, Period.around(chosen)),
            "streak": streak.current if streak and not streak.make_up else 0,
            "can_make_up": bool(streak and streak.make_up),
        }
    return render(request, "daily/day.html", context)


def _clubs_of(user: User | None, period: Period, sealed: bool = False) -> list[dict[str, Any]]:
    return club_tables([user.pk], period, sealed)[user.pk] if user else []


def _chosen_club(request: HttpRequest, clubs: list[dict[str, Any]]) -> dict[str, Any] | None:
    """A player's first club is shown, unless the address asks for another table."""
    if not clubs or "players" in request.GET or "page" in request.GET:
        return None
    return next((club for club in clubs if club["id"] == request.GET.get("club")), clubs[0])


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    times = {"ends_at": start_of(today() + ONE_DAY), "closes_at": closing_of(today())}
    return render(request, "daily/rules.html", {"win_bonus": WIN_BONUS, **times})


def _is_second_look(request: HttpRequest, challenge: Challenge, attempt: Result | None) -> bool:
    """Say whether what the page offers to start, or to go on with, would be a second look."""
    if attempt is not None and (attempt.finished or attempt.second_look):
        return False
    return not challenge.is_sealed and browsers.is_second_look(request, challenge.deal_id)


@require_POST
def start(request: HttpRequest, day: str) -> HttpResponse:
    """The address names the day, so that a page left open overnight spends no other's attempt."""
    if viewer(request) is None:
        return redirect_to_login("/daily")
    chosen, was_warned = parse_day(day), "second_look" in request.POST
    if chosen != today() and not (was_warned and attempt_on(chosen, player(request))):
        messages.info(request, _("That day has ended. This is the new challenge."))
        return redirect("daily")
    own = player_day(chosen, player(request))
    # The page may be older than the browser's first look, and so have given no warning.
    if not was_warned and browsers.is_second_look(request, own.challenge.deal_id):
        return redirect(own.challenge)
    with writer.in_turn(), transaction.atomic():  # one commit for the game and its browser's mark
        game = start_attempt(player(request), own).game
        if own.attempt or was_warned:
            browsers.show(request, game)
        else:
            browsers.mark_games(request, [game.pk])
    return redirect(game)


@require_safe
@never_cache
def table(request: HttpRequest, day: str) -> HttpResponse:
    """Show the player's attempt. Without one, or once it is sealed, the day's page says more."""
    own = player_day(parse_day(day), viewer(request))
    challenge, attempt = own.challenge, own.attempt
    if viewer(request) is None and not challenge.is_sealed:
        return redirect_to_login(request.path)
    if attempt is None or challenge.is_sealed:
        return redirect(challenge)
    if not browsers.show_unless_it_costs_a_rank(request, attempt.game):
        return redirect(challenge)
    context = table_context(attempt.game) | {"own": own}
    return render(request, "daily/table.html", context)


@require_safe
@never_cache
def solution(request: HttpRequest, day: str) -> HttpResponse:
    replay = winning_line(sealed_challenge_on(parse_day(day)))
    return render(request, "replays/replay.html", {"replay": replay.model_dump(mode="json")})


@require_GET
def download_games(request: HttpRequest, day: str) -> StreamingHttpResponse:
    """Give the API's file, at an address that answers a refusal with a page."""
    return archive.download(request, parse_day(day))


@require_safe
@never_cache
def check_seed(request: HttpRequest, day: str) -> HttpResponse:
    public, typed = player_day(parse_day(day), None), request.GET.get("fingerprint", "")
    challenge, deal = public.challenge, public.challenge.deal
    context: dict[str, Any] = {"day": describe_day(public), "typed": typed}
    # It may be pasted in any case, wrapped or grouped, and perhaps after a label.
    digits = re.sub(r"[\W_]", "", typed.lower().rpartition("fingerprint")[2])
    context["noted"] = digits if re.fullmatch(r"[0-9a-f]{64}", digits) else None
    if challenge.is_sealed:
        context["proof"] = {
            "seed": deal.seed,
            "recomputed": deal.fingerprint,
            "deck": deal.deck,
            "fingerprint_matches": deal.fingerprint == challenge.fingerprint,
            "deck_matches": format_cards(secret_deck(deal.seed)) == deal.deck,
        }
    return render(request, "daily/check.html", context)
