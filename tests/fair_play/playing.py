"""Games played at a chosen pace, without waiting for it."""

from datetime import timedelta

from django.utils import timezone

from games.contests.contest import RANKED
from games.daily.attempts import create_attempt
from games.play.models import Game
from games.play.submitting import submit_now
from games.play.terms import to_ms
from tests.support.play import request_for


def play(game, actions, ms_a_move, *, by_program=False):
    """As if it had begun an hour ago. It ends with a resignation unless the actions win it."""
    began = timezone.now() - timedelta(hours=1)
    Game.objects.filter(pk=game.pk).update(opens_at=began, started_at=began)
    for batch in (actions, ["resign"]):
        first = 1 if batch is actions else len(actions) + 1
        requests = [
            request_for(str(action), at_ms=to_ms(began) + n * ms_a_move, by_program=by_program)
            for n, action in enumerate(batch, first)
        ]
        submit_now(game.pk, *requests)
    game.refresh_from_db()
    assert game.is_finished
    return game


def play_daily(challenge, player, ms_a_move, line=None, **options):
    line = challenge.deal.solution.split() if line is None else line
    return play(create_attempt(challenge, player).game, line, ms_a_move, **options)


def ranked_game(player, deal, **fields):
    """Of no contest in particular."""
    return Game.objects.create(player=player, deal=deal, **RANKED, **fields)


def rush(socket, line):
    """Wins at once over a game socket, however busy the machine is."""
    for seq, move in enumerate(line, 1):
        socket.send(type="move", seq=seq, move=move)
    socket.until(lambda state: state["status"] == "won")
