"""Winnable deals on demand: a fresh one if the pool has it, or else a bundled one."""

import json
import secrets
from functools import cache
from pathlib import Path

from django.conf import settings

from games.engine import Rules
from games.play import pool
from games.solver import Difficulty


@cache
def bundled() -> dict[str, dict[str, list[str]]]:
    """Deal numbers by profile and difficulty, as `python -m tools.bundle_deals` wrote them."""
    path = Path(settings.STATICFILES_DIRS[0], "js", "coach", "winnable.json")
    return dict(json.loads(path.read_text(encoding="utf-8")))


def draw(rules: Rules, difficulty: Difficulty) -> str:
    """Never waits for the solver."""
    fresh = pool.draw_numbered(rules.name, difficulty)
    return fresh.number if fresh else secrets.choice(bundled()[rules.name][difficulty])
