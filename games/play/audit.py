"""Checking what is stored about a game against a fresh replay of its log."""

from collections.abc import Iterator
from functools import lru_cache

from games.accounts.models import AccountKind
from games.engine import BadNotation, IllegalMove, numbered_deck, secret_deck
from games.engine.cards import format_cards
from games.play import log
from games.play.models import Deal, Game
from games.play.referee import Refusal, Request, decide
from games.play.state import PLAYING, Entry, GameState
from games.play.terms import Terms


def log_differences(game: Game) -> list[str]:
    """As sentences that give away no card."""
    if game.deal is None:
        return []
    try:
        # Nothing changes in a finished game, so it is read again only to confirm a fault.
        if game.is_finished and not any(_in_the_log(game, game.deal, afresh=False)):
            return []
        return list(_in_the_log(game, game.deal, afresh=True))
    except (BadNotation, IllegalMove, ValueError, KeyError):
        return ["its deck or log cannot be read"]
    except Game.DoesNotExist:  # its account was deleted meanwhile
        return []


@lru_cache(maxsize=1024)
def _deck_of(seed: str, number: str) -> str:
    return format_cards(secret_deck(seed) if seed else numbered_deck(number))


def _in_the_log(game: Game, deal: Deal, *, afresh: bool) -> Iterator[str]:
    if _deck_of(deal.seed, deal.number) != deal.deck:
        yield "its deck is not the one that its seed or number gives"
    logged = log.rows_of(game.pk)
    if afresh:
        # After the log, so that on a live site its clock and result are no older than its actions.
        game.refresh_from_db()
    terms, state = Terms.of(game), GameState.opening(game.starting_position())
    for row in logged:
        entry = Entry._make(row[1 : 1 + len(Entry._fields)])
        clock_ms = _clock_to_trust(game, terms, state, entry)
        decision = decide(terms, state, Request(*entry[:4], clock_ms=clock_ms), entry.at_ms)
        if not isinstance(decision, GameState):
            code = decision.code if isinstance(decision, Refusal) else "stale"
            yield f"action {entry.seq} would be refused as {code}"
            return
        state = decision
        if row != log.row_of(game.pk, state):
            yield f"the time or progress stored with action {entry.seq} differs"
    if state.status != PLAYING:
        for field, value in log.result_of(state).items():
            if getattr(game, field) != value:
                yield f"{field} is stored as {getattr(game, field)} but replays as {value}"
    elif game.is_finished and not log.entries(game.pk, after=state.seq):
        yield f"it is stored as {game.status} but its log has no ending"


def _clock_to_trust(game: Game, terms: Terms, state: GameState, entry: Entry) -> int:
    """The stored clock, if the time of the action allows it."""
    if not terms.real_time:
        # An idle clock cannot be checked: imported moves bring their own times.
        return entry.elapsed_ms
    earliest, _ = terms.clock(state, entry.at_ms)
    if game.player.kind == AccountKind.COMPUTER:
        # Settled early, its clock runs ahead of the time, but never past the deadline.
        latest = terms.clock(state, terms.closes_at)[0] if terms.closes_at else entry.elapsed_ms
    else:
        # An action that was being saved as an outage began knew nothing of that pause.
        known = tuple(pause for pause in terms.pauses if pause[1] <= entry.at_ms)
        latest, _ = terms._replace(pauses=known).clock(state, entry.at_ms)
    return max(earliest, min(entry.elapsed_ms, latest))
