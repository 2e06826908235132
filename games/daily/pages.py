from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from games.accounts.auth import player, viewer
from games.accounts.ranked import ranked_obstacle
from games.core.errors import NotFound
from games.daily import archive
from games.daily.archive import proof_of, read_fingerprint
from games.daily.attempts import attempt_on, start_attempt, start_practice_on
from games.daily.badges import Awards
from games.daily.challenges import challenge_on, find_challenge, sealed_challenge_on
from games.daily.days import ONE_DAY, Period, parse_day, start_of, today
from games.daily.leaderboards import PAGE_SIZE, leaderboard, players_in
from games.daily.models import Challenge
from games.daily.months import neighbours, weeks_of
from games.daily.results import streak_of
from games.daily.schemas import Result, Row
from games.daily.scoring import WIN_BONUS
from games.daily.suggestions import suggestions_for
from games.daily.summaries import describe_day, unfinished_attempt, winning_line
from games.fair_play import browsers
from games.play.kinds import Among, parse_among
from games.play.pages import table_context


@require_safe
@never_cache
def todays_page(request: HttpRequest) -> HttpResponse:
    return _day_page(request, today())


@require_safe
@never_cache
def day_page(request: HttpRequest, day: str) -> HttpResponse:
    return _day_page(request, parse_day(day))


def _day_page(request: HttpRequest, day: date) -> HttpResponse:
    user, challenge, is_today = viewer(request), find_challenge(day), day == today()
    context = _standings(request, Period.around(day))
    context |= {"is_today": is_today, "unfinished": is_today and unfinished_attempt(user)}
    if challenge is None:
        return render(request, "daily/no_challenge.html", context, status=200 if is_today else 404)
    described = describe_day(challenge, user)
    context |= {
        "day": described,
        "result": described.attempt and described.attempt.model_dump(mode="json"),
        "computers": described.model_dump(mode="json", include={"computers"})["computers"],
        "streak": user and streak_of(user, context["among"]),
        "obstacle": user and ranked_obstacle(user),
        "deal_id": challenge.deal_id,
        "second_look": _is_second_look(request, challenge, described.attempt),
        "winners": challenge.is_sealed and _winners(day, context["among"]),
    }
    if user and described.attempt and described.attempt.finished and not described.sealed:
        context["suggestions"] = suggestions_for(user).model_dump(mode="json")
    return render(request, "daily/day.html", context)


def _is_second_look(request: HttpRequest, challenge: Challenge, attempt: Result | None) -> bool:
    """Whether what the page offers to start, or to go on with, would be one."""
    if attempt is not None and (attempt.finished or attempt.second_look):
        return False
    return not challenge.is_sealed and browsers.is_second_look(request, challenge.deal_id)


def _winners(day: date, among: Among) -> list[Row]:
    return [row for row in leaderboard(Period.around(day), among=among).entries if row.rank == 1]


@require_POST
def start(request: HttpRequest, day: str) -> HttpResponse:
    """The address names the day, so that a page left open overnight spends no other's attempt."""
    if viewer(request) is None:
        return redirect_to_login("/daily")
    chosen, was_warned = parse_day(day), "second_look" in request.POST
    attempt = attempt_on(chosen, player(request)) if was_warned else None
    if attempt is None and chosen != today():
        messages.info(request, _("That day has ended. This is the new challenge."))
        return redirect("daily")
    challenge = challenge_on(chosen)
    # The page may be older than the browser's first look, and so have given no warning.
    if not was_warned and browsers.is_second_look(request, challenge.deal_id):
        return redirect(challenge)
    game = (attempt or start_attempt(player(request))).game
    browsers.show(request, game)
    return redirect(game)


@require_safe
@never_cache
def table(request: HttpRequest, day: str) -> HttpResponse:
    """The player's attempt. Without one, or once the day is sealed, the day's page says more."""
    challenge = challenge_on(parse_day(day))
    if viewer(request) is None and not challenge.is_sealed:
        return redirect_to_login(request.path)
    attempt = attempt_on(challenge.day, viewer(request))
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
    challenge, typed = challenge_on(parse_day(day)), request.GET.get("fingerprint", "")
    context = {
        "day": describe_day(challenge, None),
        "proof": proof_of(challenge),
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
        "streak": user and streak_of(user),
    }
    if user:
        awards = Awards(user)
        context |= {"badges": awards.badges, "progress": awards.progress_in(month)}
    return render(request, "daily/calendar.html", context)


@require_safe
@never_cache
def leaderboards(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("period")
    period = Period.parse(key) if key else Period.around(today())
    return render(request, "daily/leaderboards.html", _standings(request, period))


def _standings(request: HttpRequest, period: Period) -> dict[str, Any]:
    """What daily/_standings.html needs, and the periods on either side."""
    among = parse_among(request.GET.get("players"), Among.PEOPLE)
    page = Paginator(range(players_in(period, among)), PAGE_SIZE).get_page(request.GET.get("page"))
    board = leaderboard(period, viewer(request), among=among, offset=(page.number - 1) * PAGE_SIZE)
    earlier, later = neighbours(period)
    return {
        "period": period,
        "among": among,
        "earlier": earlier,
        "later": later,
        "board": board.model_dump(mode="json"),
        "page_size": PAGE_SIZE,
        "win_bonus": WIN_BONUS,
    }
