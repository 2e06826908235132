from games.accounts.models import AccountKind
from games.core.jobs.scheduler import chore
from games.play.models import Game
from games.play.referee import Request
from games.play.submitting import submit_now
from tests.contests.duel.contest import MOVES_LEFT


@chore(every=0.1)
def move_the_computers():
    """Each waits for its rival's first move, then follows the winning line."""
    computers = Game.objects.filter(mode="duel", player__kind=AccountKind.COMPUTER)
    for game in computers.filter(finished_at=None):
        if Game.objects.filter(contest=game.contest, actions__seq=1).exists():
            made = game.actions.count()
            move = game.deal.solution.split()[made - MOVES_LEFT]
            submit_now(game.pk, Request(made + 1, "move", move))
