from django.http import HttpRequest, StreamingHttpResponse
from ninja import Router

from games.accounts.auth import ANYONE, player, viewer
from games.core.http.schemas import Limit, Offset, Short
from games.daily import archive, make_ups
from games.daily.attempts import start_attempt
from games.daily.badges import Suggestions, suggestions_for
from games.daily.challenges import sealed_challenge_on
from games.daily.days import Period, parse_day, today
from games.daily.leaderboards import leaderboard
from games.daily.player_days import player_day
from games.daily.results import describe_day, unfinished_attempt, winning_line
from games.daily.schemas import Day, Leaderboard, Today
from games.fair_play import browsers
from games.play.kinds import Among
from games.play.summaries import GameSummary, summary_of
from games.replays.replay import Replay

router = Router(tags=["daily"])

_LINES = {"responses": {200: {"content": {archive.CONTENT_TYPE: {"schema": {"type": "string"}}}}}}


@router.get("/daily", response=Today, auth=ANYONE)
def todays_challenge(request: HttpRequest, players: Among = Among.ALL) -> Today:
    """Today's challenge, with my attempt, and my streak among those `players`."""
    day = player_day(today(), viewer(request), players)
    return Today(
        **dict(describe_day(day)),
        second_look=browsers.is_second_look(request, day.challenge.deal_id),
        streak=day.streak,
        unfinished=unfinished_attempt(viewer(request)) if day.unfinished else None,
    )


@router.post("/daily/attempt", response=GameSummary)
def attempt(request: HttpRequest) -> GameSummary:
    """Start today's attempt, or return the one already made. Its socket starts the clock."""
    game = start_attempt(player(request)).game
    browsers.show(request, game)
    return summary_of(game)


@router.get("/daily/suggestions", response=Suggestions)
def suggestions(request: HttpRequest) -> Suggestions:
    """What I can review and play until the next deal, and the badges that I earned today."""
    return suggestions_for(player(request))


@router.get("/daily/leaderboard", response=Leaderboard, auth=ANYONE)
def read_leaderboard(
    request: HttpRequest,
    period: Short | None = None,
    limit: Limit = 100,
    offset: Offset = 0,
    players: Among = Among.ALL,
) -> Leaderboard:
    """Finished attempts: today's, or those of a `period` (2026-05-03, 2026-W18, 2026-05, all).

    Ranks and counts are worked out among the chosen `players`.
    """
    chosen = Period.parse(period)
    return leaderboard(chosen, viewer(request), among=players, offset=offset, limit=limit)


@router.get("/daily/days/{day}", response=Day, auth=ANYONE)
def read_day(request: HttpRequest, day: Short) -> Day:
    """The challenge of a day such as 2026-05-03, with its seed once it is sealed."""
    return describe_day(player_day(parse_day(day), viewer(request)))


@router.get("/daily/days/{day}/solution", response=Replay, auth=ANYONE)
def read_solution(request: HttpRequest, day: Short) -> Replay:
    """A sealed day's deck and a line that wins it, shaped as a game's replay."""
    return winning_line(sealed_challenge_on(parse_day(day)))


@router.get("/daily/days/{day}/games", response={200: None}, auth=ANYONE, openapi_extra=_LINES)
def download_games(
    request: HttpRequest, day: Short, players: Among = Among.ALL
) -> StreamingHttpResponse:
    """A sealed day as JSON lines: a `day` with its deck, each `game` in its table, and an `end`."""
    return archive.download(request, parse_day(day), players)


@router.post("/daily/days/{day}/practice", response=GameSummary)
def practise_day(request: HttpRequest, day: Short) -> GameSummary:
    """Start a practice game on a sealed day's deal, or on the day that `make_up` offers.

    During the next day this makes up a missed one. Asking again then gives the unfinished game.
    """
    return summary_of(make_ups.practise_day(request, parse_day(day)))
