"""Short tasks from real positions: finding them, proving their length, and mining games."""

from games.solver.puzzles.finding import LENGTHS, Mined, mine, missed_in, task_in
from games.solver.puzzles.proving import Goal

__all__ = ["LENGTHS", "Goal", "Mined", "mine", "missed_in", "task_in"]
