"""The search for missed chances takes turns in the pool's process, since nobody waits for it."""

from django.db.models import Exists

from games.core.jobs.workers import shares_worker
from games.puzzles.models import Puzzler
from games.puzzles.own_games import search_next

shares_worker("pool", idle=2, when=Exists(Puzzler.objects.filter(search_due=True)))(search_next)
