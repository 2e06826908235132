"""Judges each sequence of moves against what the hints would have done in its place.

A quick look at each puts them in order of suspicion, and the play-outs go to the worst first. Of
every change in the winning chance, what is not put down to a choice is put down to the cards.
"""

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from games.engine import Move, Position, Reason
from games.engine.moves import Line
from games.solver.chances import chance_of
from games.solver.compiler import warm_up
from games.solver.judging.reasons import MistakeKind, explain
from games.solver.judging.sequences import Choice, MoveSequence, hinted_line, sequences_of
from games.solver.judging.trial import Trial, best_result
from games.solver.profiles import require_supported
from games.solver.solving import Clock

MOST_MISTAKES = 5
_GLANCE_PAIRS = 6
_LEAST_SLIP = 0.01
_FIRST_PROGRESS = 0.05
_MOST_PLACED = 40


@dataclass(frozen=True, slots=True)
class JudgedMistake:
    index: int
    """Its place among the moves, from 0."""
    cost: float
    """The winning chance that it gave away, from 0 to 1."""
    played: Move
    line: Line
    """What was better, as far as the next card shown."""
    kind: MistakeKind
    reason: Reason

    @property
    def better(self) -> Move:
        return self.line[0]


@dataclass(frozen=True, slots=True)
class Judgement:
    """What is known so far. The first chance, plus `luck` and `play`, is the last."""

    chances: tuple[float, ...]
    """Of winning, in each position from the start to the end."""
    costs: tuple[float, ...]
    """What each move gave away. The rest of a change in the chance is the card that it showed."""
    mistakes: tuple[JudgedMistake, ...]
    """The worst few, in the order of the game. Smaller slips are only in `costs`."""
    progress: float
    done: bool

    @property
    def play(self) -> float:
        """Never above 0, as the measure is a player who follows the hints."""
        return 0.0 - sum(self.costs)

    @property
    def luck(self) -> float:
        return self.chances[-1] - self.chances[0] - self.play


def judge(start: Position, moves: Sequence[Move], seconds: float = math.inf) -> Judgement:
    """Check `done` if you limit the time. Raises IllegalMove for a move that cannot be played."""
    return deque(judgements(start, moves, seconds), maxlen=1).pop()


def judgements(
    start: Position,
    moves: Sequence[Move],
    seconds: float = math.inf,
    *,
    clock: Clock = time.process_time,
) -> Iterator[Judgement]:
    """Yield what is known after each batch of play-outs.

    They are seeded, so the one with `done` set is the same on every machine. If `seconds` runs out
    first, none has it, and the last may lack any mistake.
    """
    require_supported(start.rules)
    sequences = sequences_of(start, moves)
    warm_up()
    deadline, account = clock() + seconds, _Account(sequences)
    yield (known := account.judgement(_FIRST_PROGRESS))
    for progress in _weigh(sequences, account.trials):
        if progress > known.progress:
            known = account.judgement(progress)
        yield known
        if clock() >= deadline:
            return
    yield account.judgement(1.0, done=True)


def _weigh(sequences: Sequence[MoveSequence], trials: dict[int, Trial]) -> Iterator[float]:
    """Fills in `trials`, and yields how far it has got after each batch."""
    suspects = []
    for sequence in reversed(sequences):
        if trial := _trial_of(sequence):
            trials[sequence.indices.start] = rough = trial.glance(_GLANCE_PAIRS)
            suspects.append((rough.cost + rough.error / 2, sequence, trial))
        yield _FIRST_PROGRESS
    suspects.sort(key=lambda suspect: -suspect[0])
    for place, (_, sequence, trial) in enumerate(suspects):
        for candidate in _narrowed(sequence, trial):
            while not candidate.is_decided:
                candidate.extend()
                yield 0.2 + 0.75 * place / len(suspects)
            if candidate.blames or candidate is trial:
                trials[sequence.indices.start] = candidate
            if candidate.blames and candidate is not trial:
                break
    # Stopping at the first proof would overstate a cost, and now and then invent one.
    for trial in trials.values():
        while trial.blames and not trial.is_precise:
            trial.extend()
            yield 0.95


def _trial_of(sequence: MoveSequence) -> Trial | None:
    """From the first choice that differs from the hints, unless both lines end alike."""
    if sequence.end.is_won or (choice := next(sequence.departures(), None)) is None:
        return None
    better = hinted_line(choice.position)
    if choice.position.play_all(better) == sequence.end:
        return None
    return Trial(choice, sequence.line_from(choice), better)


def _narrowed(sequence: MoveSequence, whole: Trial) -> Iterator[Trial]:
    """The whole sequence; then, if that is to blame, the later choices likeliest to be why."""
    yield whole
    if whole.blames:
        for choice in islice(_likeliest(sequence, whole), 2):
            if choice == whole.choice:
                return
            yield whole.later(choice, sequence.line_from(choice), hinted_line(choice.position))


def _likeliest(sequence: MoveSequence, whole: Trial) -> list[Choice]:
    """The departures, first the one after which the chance fell furthest and did not recover."""
    departures = list(islice(sequence.departures(), _MOST_PLACED))
    if len(departures) == 1:
        return departures
    chances = [*(chance_of(each.position) for each in departures), whole.before - whole.cost]
    lasting = list(accumulate(reversed(chances), max))[::-1]
    falls = {each.index: lasting[at] - lasting[at + 1] for at, each in enumerate(departures)}
    return sorted(departures, key=lambda each: -falls[each.index])


class _Account:
    """The chance at the start of each sequence, and the best evidence about its cost."""

    def __init__(self, sequences: list[MoveSequence]) -> None:
        self._sequences = sequences
        self._openings = [chance_of(each.opening) for each in sequences[:-1]]
        end = sequences[-1].end
        self._last = chance_of(end) if end.stock or end.face_down > 1 else best_result(end)
        self.trials: dict[int, Trial] = {}
        """By the index of their sequence's first move."""

    def judgement(self, progress: float, *, done: bool = False) -> Judgement:
        chances: list[float] = []
        costs: list[float] = []
        blamed = []
        for place, sequence in enumerate(self._sequences):
            trial = self.trials.get(sequence.indices.start)
            cost = _cost(trial)
            if not sequence.reveals:
                # No card is shown, so nothing here is luck.
                cost = min(cost, 1 - self._last)
                chance = self._last + cost
            elif trial and trial.blames:
                chance = trial.before
            else:
                chance = self._openings[place]
                cost = min(cost, chance)
            if trial and trial.blames and cost > 0:
                blamed.append((cost, trial))
            for index in sequence.indices:
                chances.append(chance)
                costs.append(cost if trial and index == trial.choice.index else 0.0)
                chance = max(0.0, chance - costs[-1])
        worst = sorted(blamed, key=lambda pair: -pair[0])[:MOST_MISTAKES]
        mistakes = sorted((_mistake(*pair) for pair in worst), key=lambda each: each.index)
        return Judgement((*chances, self._last), tuple(costs), tuple(mistakes), progress, done)


def _cost(trial: Trial | None) -> float:
    """A slip gets the benefit of the doubt, or noise would add up over a game."""
    if trial is None:
        return 0.0
    cost = trial.cost if trial.blames else trial.cost - trial.error
    return cost if cost >= _LEAST_SLIP else 0.0


def _mistake(cost: float, trial: Trial) -> JudgedMistake:
    index, position, move = trial.choice
    kind, reason = explain(position, trial.played, trial.better)
    return JudgedMistake(index, cost, move, trial.better, kind, reason)
