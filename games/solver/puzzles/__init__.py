"""Short tasks from real positions: finding them, proving their length, and mining games."""

from games.solver.puzzles.finding import LENGTHS, Task, task_in
from games.solver.puzzles.goals import Goal
from games.solver.puzzles.mining import Mined, mine
from games.solver.puzzles.missed import missed_in

__all__ = ["LENGTHS", "Goal", "Mined", "Task", "mine", "missed_in", "task_in"]
