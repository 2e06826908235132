from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from games.accounts.auth import player, ranked_obstacle, viewer
from games.core.errors import NotFound
from games.daily import archive
from games.daily.achievements import achievements_of
from games.daily.archive import proof_of, read_fingerprint
from games.daily.attempts import attempt_on, start_attempt, start_practice_on
from games.daily.badges import Awards
from games.daily.challenges import find_challenge, sealed_challenge_on
from games.daily.days import ONE_DAY, Period, parse_day, start_of, today
from games.daily.leaderboards import (
    PAGE_SIZE,
    is_sealed,
    leaderboard,
    spread_of,
    table_page,
    would_places,
)
from games.daily.models import Challenge
from games.daily.months import neighbours, weeks_of
from games.daily.places import would_place
from games.daily.player_days import find_player_day, player_day
from games.daily.schemas import Leaderboard, Result, Row
from games.daily.scoring import WIN_BONUS
from games.daily.streaks import streak_in
from games.daily.suggestions import suggestions_for
from games.daily.summaries import describe_day, unfinished_attempt, winning_line
from games.daily.tables import Table
from games.fair_play import browsers
from games.play.kinds import Among, parse_among
from games.play.pages import table_context
from games.play.writer import writer


@require_safe
@never_cache
def todays_page(request: HttpRequest) -> HttpResponse:
    return _day_page(request, today())


@require_safe
@never_cache
def day_page(request: HttpRequest, day: str) -> HttpResponse:
    return _day_page(request, parse_day(day))


def _day_page(request: HttpRequest, day: date) -> HttpResponse:
    user, period, among = viewer(request), Period.around(day), _among(request)
    own, is_today = find_player_day(day, user, among), day == today()
    context = _around(period, among, own.first_day if own else None) | {"is_today": is_today}
    if own is None:
        unfinished = unfinished_attempt(user) if is_today else None
        context["unfinished"] = unfinished and unfinished.url
        return render(request, "daily/no_challenge.html", context, status=200 if is_today else 404)
    challenge, table = own.challenge, Table(period, among)
    board = _chosen_page(request, table, challenge.is_sealed)
    if own.attempt and table.places_guests:
        board.would_place = would_place(own.attempt)
    described = describe_day(own, board)
    context |= {
        "board": board.model_dump(mode="json"),
        "day": described,
        "result": described.attempt and described.attempt.model_dump(mode="json"),
        "computers": described.model_dump(include={"computers"})["computers"],
        "streak": own.streak,
        "unfinished": own.unfinished,
        "obstacle": user and ranked_obstacle(user),
        "deal_id": challenge.deal_id,
        "second_look": _is_second_look(request, challenge, described.attempt),
        "winners": challenge.is_sealed and _winners(table, board),
    }
    if user and described.attempt and described.attempt.finished and not described.sealed:
        context["suggestions"] = suggestions_for(user).model_dump(mode="json")
    return render(request, "daily/day.html", context)


def _is_second_look(request: HttpRequest, challenge: Challenge, attempt: Result | None) -> bool:
    """Whether what the page offers to start, or to go on with, would be one."""
    if attempt is not None and (attempt.finished or attempt.second_look):
        return False
    return not challenge.is_sealed and browsers.is_second_look(request, challenge.deal_id)


def _winners(table: Table, board: Leaderboard) -> list[Row]:
    top = leaderboard(table.period, among=table.among) if board.offset else board
    return [row for row in top.entries if row.rank == 1]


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
            browsers.mark_new(request, game)
    return redirect(game)


@require_safe
@never_cache
def table(request: HttpRequest, day: str) -> HttpResponse:
    """The player's attempt. Without one, or once the day is sealed, the day's page says more."""
    own = player_day(parse_day(day), viewer(request))
    challenge, attempt = own.challenge, own.attempt
    if viewer(request) is None and not challenge.is_sealed:
        return redirect_to_login(request.path)
    if attempt is None or challenge.is_sealed:
        return redirect(challenge)
    if not browsers.show_unless_it_costs_a_rank(request, attempt.game):
        return redirect(challenge)
    context = table_context(attempt.game) | {"challenge": challenge}
    return render(request, "daily/table.html", context)


@require_POST
def practise(request: HttpRequest, day: str) -> HttpResponse:
    chosen = parse_day(day)
    if viewer(request) is None:
        return redirect_to_login(f"/daily/{chosen}")
    return redirect(start_practice_on(chosen, player(request)))


@require_safe
@never_cache
def solution(request: HttpRequest, day: str) -> HttpResponse:
    replay = winning_line(sealed_challenge_on(parse_day(day)))
    return render(request, "replays/replay.html", {"replay": replay.model_dump(mode="json")})


@require_GET
def download_games(request: HttpRequest, day: str) -> StreamingHttpResponse:
    """The API's file, at an address that answers a refusal with a page."""
    return archive.download(request, parse_day(day))


@require_safe
@never_cache
def check_seed(request: HttpRequest, day: str) -> HttpResponse:
    public, typed = player_day(parse_day(day), None), request.GET.get("fingerprint", "")
    context = {
        "day": describe_day(public),
        "proof": proof_of(public.challenge),
        "typed": typed,
        "noted": read_fingerprint(typed),
    }
    return render(request, "daily/check.html", context)


@require_safe
@never_cache
def calendar(request: HttpRequest) -> HttpResponse:
    user, key = viewer(request), request.GET.get("month")
    month = Period.parse(key) if key else Period.around(today(), "month")
    if month.kind != "month":
        raise NotFound(_("A month is written as 2026-05."))
    find_challenge(today())
    earlier, later = neighbours(month)
    context: dict[str, Any] = {
        "period": month,
        "earlier": earlier,
        "later": later,
        "weekdays": WEEKDAYS_ABBR.values(),
        "weeks": weeks_of(month, user),
        "today": today(),
        "next_deal_at": start_of(today() + ONE_DAY),
    }
    if user:
        achieved = achievements_of(user)
        awards, context["streak"] = Awards(user, achieved), streak_in(achieved.days)
        context |= {"badges": awards.badges, "progress": awards.progress_in(month)}
    return render(request, "daily/calendar.html", context)


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("period")
    period = Period.parse(key) if key else Period.around(today())
    user, table = viewer(request), Table(period, _among(request))
    board = _chosen_page(request, table, is_sealed(period))
    if user and board.me is None:
        board.would_place = would_places(table, [user.pk]).get(user.pk)
    context = _around(period, table.among) | {"board": board.model_dump(mode="json")}
    return render(request, "daily/leaderboards.html", context | {"win_bonus": WIN_BONUS})


def _among(request: HttpRequest) -> Among:
    return parse_among(request.GET.get("players"), Among.PEOPLE)


def _chosen_page(request: HttpRequest, table: Table, sealed: bool) -> Leaderboard:
    spread = spread_of(table)
    page = Paginator(range(spread.total), PAGE_SIZE).get_page(request.GET.get("page"))
    offset = (page.number - 1) * PAGE_SIZE
    return table_page(table, sealed, spread, viewer(request), offset, PAGE_SIZE)


def _around(period: Period, among: Among, first_day: date | None = None) -> dict[str, Any]:
    """Give what daily/_standings.html needs besides its board, and the periods on either side."""
    earlier, later = neighbours(period, first_day)
    return {
        "period": period,
        "among": among,
        "earlier": earlier,
        "later": later,
        "page_size": PAGE_SIZE,
    }
