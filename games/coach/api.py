from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Field, Router, Schema

from games.accounts.auth import ANYONE, player, uses_token, viewer
from games.accounts.quotas import Asker
from games.coach import jobs, lines, winnable
from games.coach.answers import Answer, Sentence
from games.coach.models import QUICK, Job, JudgedGame, Question, Status
from games.core.errors import Conflict, Refused
from games.core.http.schemas import ClosedSchema, Counted, Moves, Short
from games.core.text.words import filled
from games.engine import STANDARD, Reason, rules_named
from games.play import access
from games.play.api import STARTS_A_GAME
from games.play.models import Aid, Game, Source
from games.play.practice import note_aid, start_practice
from games.play.referee import Refusal, Request
from games.play.state import UNDO
from games.play.submitting import submit_now
from games.play.summaries import GameSummary, summary_of
from games.solver import Difficulty, require_supported

router = Router(tags=["coach"])

_HINT_WAIT_SECONDS = 1.0
_ASKS = Counted(lambda request: Asker.of(request).spend("answers", settings.COACH_ANSWERS_PER_HOUR))


class JobState(Schema):
    id: str
    kind: Question
    status: Status
    ahead: int = Field(description="Questions before it in the queue.")
    result: Answer | None = Field(description="Provisional until the status is done.")
    error: Sentence
    can_try_longer: bool = Field(description="An inconclusive review: ask again with `longer`.")


class NumberedGame(ClosedSchema):
    deal: Short | int = Field(description="A number, or a sealed daily as `daily-2026-05-03`.")
    rules: Short = STANDARD.name
    moves: Moves = []


class CarryOn(Schema):
    position: int = Field(ge=0, description="How many of the game's moves to keep.")
    line: Moves = Field([], description="Other moves to make from there.")


class GoBack(ClosedSchema):
    seq: int = Field(ge=1, description="The number that the first undo will get, as on the socket.")
    count: int = Field(ge=1, le=100)


class WentBack(Schema):
    seq: int = Field(description="The number of the last undo.")


class WinnableDeal(Schema):
    deal: str
    rules: str
    difficulty: Difficulty


@router.post("/games/{game_id}/coach/{kind}", response=JobState, auth=ANYONE, throttle=_ASKS)
def ask_about_game(
    request: HttpRequest, game_id: Short, kind: Question, wait: bool = False, longer: bool = False
) -> JobState:
    """Ask about a practice game of mine, or any finished game once it is sealed.

    A `judgement` tells luck from play by what the player saw; a `review` sees every card.
    So my own daily can have a `judgement` as soon as it is posted. Only I can read that job.
    An `objection` says whether the last move was a costly mistake, by the view before it.
    With `wait`, the answer to that or to a `hint` is held for up to a second until it is ready.
    With `longer`, an inconclusive review is taken further, for four times as long.
    """
    asker = Asker.of(request)
    find = access.reviewable_game if kind == Question.JUDGEMENT else access.coachable_game
    game = find(game_id, viewer(request))
    line = lines.of_game(game)
    keep = kind in (Question.REVIEW, Question.JUDGEMENT) and game.is_finished
    with transaction.atomic():
        job = jobs.submit(kind, line, asker, keep=keep, longer=longer)
        _note(game, kind)
    if keep and kind == Question.JUDGEMENT:
        JudgedGame.expect(game, job)
    return _first_state(job, wait)


@router.post("/coach/{kind}", response=JobState, auth=ANYONE, throttle=_ASKS)
def ask_about_numbered_deal(
    request: HttpRequest,
    kind: Question,
    payload: NumberedGame,
    wait: bool = False,
    longer: bool = False,
) -> JobState:
    """Ask about a game that the server does not keep, such as a guest's."""
    asker = Asker.of(request)
    line = lines.of_public_deal(payload.deal, payload.rules, payload.moves)
    with transaction.atomic():
        job = jobs.submit(kind, line, asker, longer=longer)
        if asker.account is not None:
            # Asking by number is help with one's own game of that deal all the same.
            mine = Game.objects.filter(player=asker.account, finished_at=None)
            for game in mine.filter(deal__deck=line.deck, deal__rules=line.rules):
                _note(game, kind)
    return _first_state(job, wait)


@router.get("/coach/jobs/{job_id}", response=JobState, auth=ANYONE)
def job_state(request: HttpRequest, job_id: Short) -> JobState:
    """Call this until the status is done or failed."""
    return _state(jobs.look_up(job_id, request.user.pk))


@router.post("/games/{game_id}/carry-on", response=GameSummary, throttle=STARTS_A_GAME)
def carry_on(request: HttpRequest, game_id: Short, payload: CarryOn) -> GameSummary:
    """Start a practice game from part of the way through a sealed one. It is in no total.

    It is listed once a move has been made. Until then, asking again gives the same game.
    """
    game = access.coachable_game(game_id, player(request))
    moves = lines.of_game(game).moves.split()
    if payload.position > len(moves):
        bounds = _("This game's positions run from 0 to %(last)s.")
        raise Refused(filled(bounds, last=len(moves)), status=422)
    assert game.deal is not None
    kept = [*moves[: payload.position], *payload.line]
    fresh = start_practice(
        player(request),
        game.deal,
        kept,
        source=Source.POSITION,
        prefix=game.prefix,
        aids=["solver"],
    )
    return summary_of(fresh)


@router.post("/games/{game_id}/undo", response=WentBack, throttle=_ASKS)
def go_back(request: HttpRequest, game_id: Short, payload: GoBack) -> WentBack:
    """Undo up to 100 moves of a practice game of mine: all of them, or none.

    Its sockets get a `state` for each. Sending the same request again changes nothing.
    """
    game = access.own_game(game_id, player(request))
    access.coachable_game(game.pk, player(request))
    Asker.of(request).store(payload.count)
    numbers = range(payload.seq, payload.seq + payload.count)
    undos = (Request(seq, UNDO, by_program=uses_token(request)) for seq in numbers)
    decision = submit_now(game.pk, *undos)
    if isinstance(decision, Refusal):
        raise Conflict(decision.message)
    return WentBack(seq=numbers[-1])


@router.post("/winnable-deals/{difficulty}", response=WinnableDeal, auth=ANYONE)
def winnable_deal(
    request: HttpRequest, difficulty: Difficulty, rules: Short = STANDARD.name
) -> WinnableDeal:
    """The number of a deal that is proved winnable."""
    profile = rules_named(rules)
    require_supported(profile)
    Asker.of(request).spend("winnable deals", settings.COACH_SEARCHES_PER_HOUR)
    number = winnable.draw(profile, difficulty)
    return WinnableDeal(deal=number, rules=profile.name, difficulty=difficulty)


def _note(game: Game, kind: Question) -> None:
    aid: Aid = "hint" if kind in QUICK else "solver"
    if aid not in game.aids:
        note_aid(game, aid)


def _first_state(job: Job, wait: bool) -> JobState:
    if wait and job.kind in QUICK:
        jobs.wait_for(job, _HINT_WAIT_SECONDS)
    return _state(job)


def _state(job: Job) -> JobState:
    return JobState(
        **{name: getattr(job, name) for name in ("id", "kind", "status", "result")},
        error=job.error and Reason(job.error, {}),
        ahead=jobs.count_ahead(job),
        can_try_longer=jobs.can_try_longer(job),
    )
