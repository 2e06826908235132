"""What is sent of a puzzle. Until the try is over, nothing tells of its answer or hidden cards."""

from datetime import date

from ninja import Field, Schema

from games.accounts.models import User
from games.engine import view_of
from games.play import log
from games.play.models import Game
from games.puzzles.models import Attempt, Puzzle
from games.puzzles.ratings import PuzzleRating, rating_of
from games.solver.puzzles import Goal


class PuzzleColumn(Schema):
    down: int
    up: list[str]


class PuzzleView(Schema):
    """As on the game socket."""

    columns: list[PuzzleColumn]
    stock: int
    foundations: list[list[str]]
    sequences: list[list[str]]
    legal: list[str]


class PuzzleSource(Schema):
    url: str
    played_on: date


class PuzzleTask(Schema):
    id: str
    goal: Goal
    length: int = Field(description="The fewest moves that meet the goal, and the most allowed.")
    rules: str
    view: PuzzleView
    rated: bool
    my_game: PuzzleSource | None = Field(description="If the caller missed it in a game.")


class PuzzleResult(Schema):
    solved: bool
    answer: list[str]
    beneath: list[str] = Field(description="For `turn`, the card that each column would show.")
    rating: int | None = Field(description="The puzzle's.")
    gain: int | None = Field(description="What it did to the player's rating.")


class PuzzleAttempt(Schema):
    puzzle: PuzzleTask
    moves: list[str]
    result: PuzzleResult | None
    player: PuzzleRating | None


def describe(attempt: Attempt) -> PuzzleAttempt:
    puzzle = attempt.puzzle
    result = PuzzleResult(
        solved=attempt.solved,
        answer=puzzle.solution.split(),
        beneath=cards_beneath(puzzle),
        rating=puzzle.points if puzzle.is_rated else None,
        gain=attempt.gain,
    )
    return PuzzleAttempt(
        puzzle=describe_task(puzzle, attempt.player),
        moves=attempt.moves.split(),
        result=result if attempt.finished_at else None,
        player=rating_of(attempt.player),
    )


def describe_task(puzzle: Puzzle, viewer: User | None) -> PuzzleTask:
    game, source = puzzle.game, None
    if game and viewer and game.player_id == viewer.pk:
        url = f"/games/{game.pk}/replay?at={_actions_before(puzzle, game)}"
        source = PuzzleSource(url=url, played_on=game.played_on)
    return PuzzleTask(
        id=puzzle.pk,
        goal=Goal(puzzle.goal),
        length=puzzle.length,
        rules=puzzle.deal.rules,
        view=PuzzleView.model_validate(view_of(puzzle.starting_position())),
        rated=puzzle.is_rated and viewer is not None,
        my_game=source,
    )


def cards_beneath(puzzle: Puzzle) -> list[str]:
    columns = puzzle.starting_position().columns if puzzle.goal == Goal.TURN else ()
    return [column.down[-1].code if column.down else "" for column in columns]


def _actions_before(puzzle: Puzzle, game: Game) -> int:
    """A replay counts undone moves too."""
    line = puzzle.prefix.split()[len(game.prefix.split()) :]
    return next((at for at, moves in enumerate(log.moves_over_time(game.pk)) if moves == line), 0)
