"""Putting questions to the solver. Only worker processes come here."""

from collections.abc import Callable, Iterator

from games import solver
from games.coach import answers
from games.coach.models import Job, Question
from games.engine import Move, Position, view_of
from games.solver import Verdict
from games.solver.solving import Clock

Answers = Iterator[answers.Answer | None]
"""Better and better ones, and at least one. None is a pause, in which others can have a turn."""


class OutOfTime(Exception):
    """What has been found so far must not pass for the answer."""


def _hint(start: Position, moves: list[Move], job: Job, clock: Clock) -> Answers:
    hint = solver.hint(view_of(start.play_all(moves)), start.rules)
    yield answers.HintAnswer.model_validate(hint)


def _objection(start: Position, moves: list[Move], job: Job, clock: Clock) -> Answers:
    found = moves and solver.objection(view_of(start.play_all(moves[:-1])), moves[-1], start.rules)
    silence = {"line": [], "cost": 0, "kind": None, "reason": ""}
    yield answers.ObjectionAnswer.model_validate(found or silence)


def _outlook(start: Position, moves: list[Move], job: Job, clock: Clock) -> Answers:
    """The verdict first; then, unless it is a win, how far back the last win lies."""
    seconds, here = job.seconds, len(moves)
    for solution in solver.solutions(start.play_all(moves), seconds, clock=clock):  # noqa: B007
        yield None
    answer = answers.OutlookAnswer(
        verdict=solution.verdict,
        reason=solution.reason,
        position=here,
        last_winnable=here if solution.verdict is Verdict.WINNABLE else None,
        line=list(map(str, solution.moves)),
    )
    if answer.last_winnable is None and moves:
        yield answer
        for found in solver.review(start, moves, seconds, clock=clock):  # noqa: B007
            yield None
        answer.last_winnable, answer.line = found.last_winnable, list(map(str, found.line))
        # An earlier position can settle what a search from this one could not.
        if found.last_winnable == here:
            answer.verdict, answer.reason = Verdict.WINNABLE, answers.WON_LATER
        elif found.first_lost is not None and answer.verdict is Verdict.UNKNOWN:
            answer.verdict, answer.reason = Verdict.LOST, found.why_lost
    yield answer


def _review(start: Position, moves: list[Move], job: Job, clock: Clock) -> Answers:
    """A longer try starts with the shorter one's result, and goes on from there."""
    earlier = None if job.result is None else _proved(answers.ReviewAnswer(**job.result))
    reviews = solver.review(start, moves, job.seconds, clock=clock, known=earlier)
    return map(answers.ReviewAnswer.model_validate, reviews)


def _proved(answer: answers.ReviewAnswer) -> solver.Review:
    return solver.Review(
        length=len(answer.verdicts) - 1,
        last_winnable=answer.last_winnable,
        line=tuple(map(Move.parse, answer.line)),
        first_lost=answer.first_lost,
        why_lost=answer.why_lost,
    )


def _judgement(start: Position, moves: list[Move], job: Job, clock: Clock) -> Answers:
    for known in solver.judgements(start, moves, job.seconds, clock=clock):
        yield answers.JudgementAnswer.model_validate(known)
    if not known.done:
        raise OutOfTime


ANALYSES: dict[str, Callable[[Position, list[Move], Job, Clock], Answers]] = {
    Question.HINT: _hint,
    Question.OBJECTION: _objection,
    Question.OUTLOOK: _outlook,
    Question.REVIEW: _review,
    Question.JUDGEMENT: _judgement,
}
