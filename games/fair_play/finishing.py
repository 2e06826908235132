"""What happens as a game finishes, before its contest counts it."""

from collections.abc import Sequence

from django.conf import settings

from games.engine import Move
from games.fair_play import pace
from games.fair_play.evidence import Code
from games.fair_play.models import Check, Flag
from games.fair_play.turns import Timed, Turn, turns_of
from games.play import log
from games.play.models import Clock, Game, Status
from games.play.state import MOVE, UNDO
from games.play.terms import to_ms

_PEOPLE = ("person", "guest")


def screen(games: Sequence[Game]) -> None:
    """Inside the transaction that commits their results, so a held one is never on a table."""
    ranked = [game for game in games if game.ranked and not game.second_look]
    games = [game for game in ranked if game.moves and game.kind in _PEOPLE]
    if not games:
        return
    Check.objects.bulk_create(Check(game=game) for game in games)
    times = log.times_of([game.pk for game in games])
    for game in games:
        if game.status == Status.WON or pace.has_a_burst(times[game.pk]):
            _hold_if_machine_paced(game)


def _hold_if_machine_paced(game: Game) -> None:
    if stretch := pace.machine_paced(turns_in(game), won=game.status == Status.WON):
        found = {"code": Code.MACHINE_PACE, **stretch._asdict()}
        Flag.objects.create(game=game, automatic=settings.AUTO_HOLD, evidence=[found])
        if settings.AUTO_HOLD:
            game.held = True
            game.save(update_fields=["held"])


def turns_in(game: Game) -> list[Turn]:
    entries = [entry for entry in log.entries(game.pk) if entry.kind in (MOVE, UNDO)]
    if not entries:
        return []
    # A clock that starts at the first move does not say when the cards were shown.
    shown_at = game.started_at if game.clock == Clock.REAL else game.opens_at
    actions = (Timed(Move.parse(each.move) if each.move else None, each.at_ms) for each in entries)
    return turns_of(game.starting_position(), to_ms(shown_at or game.created_at) or 0, actions)
