"""A site with a fourth way to play: a duel with a computer, from part-way through a deal."""

from rouge_noir.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "tests.contests.duel"]  # noqa: F405
CONTESTS = {**CONTESTS, "duel": "tests.contests.duel.contest.Duels"}  # noqa: F405
ROOT_URLCONF = "tests.contests.duel.urls"
