"""Starting practice games, and noting the help that they get."""

import secrets
from collections.abc import Collection, Sequence

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from games.accounts.models import User
from games.core.errors import Forbidden, Refused
from games.core.throttle import throttle
from games.engine import (
    STANDARD,
    BadNotation,
    IllegalMove,
    Move,
    Position,
    numbered_deck,
    rules_named,
)
from games.engine.cards import format_cards
from games.engine.deals import parse_deal_number
from games.engine.errors import quoted
from games.play import log
from games.play.models import Aid, Deal, Game
from games.play.state import MOVE, Entry, GameState
from games.play.terms import now_ms

# Short enough to read out to a friend.
_RANDOM_DEALS = 999_999_999


def random_deal_number() -> int:
    return 1 + secrets.randbelow(_RANDOM_DEALS)


def numbered_deal(number: int | str | None = None, rules: str = STANDARD.name) -> Deal:
    """With no number, a random one."""
    value = random_deal_number() if number is None else parse_deal_number(number)
    deal, _ = Deal.objects.get_or_create(
        number=str(value),
        rules=rules_named(rules).name,
        seed="",
        defaults={"deck": format_cards(numbered_deck(value))},
    )
    return deal


def allow_new_game(player: User) -> None:
    limit = settings.GAMES_PER_HOUR
    message = f"An account can start {limit:,} games an hour."
    throttle(f"games:{player.pk}", limit=limit, seconds=3600, message=message)


def start_practice(
    player: User,
    deal: Deal,
    moves: Sequence[str] = (),
    *,
    seconds: float = 0,
    aids: Collection[Aid] = (),
    import_key: str = "",
) -> Game:
    """`moves` were made elsewhere, in `seconds`; the engine checks each before any is kept."""
    if not deal.is_public:
        raise Forbidden("This deal is secret until its contest is sealed.")
    now = timezone.now()
    states = replayed(deal.opening_position(), moves, seconds)
    try:
        with transaction.atomic():
            game = Game.objects.create(
                player=player,
                deal=deal,
                opens_at=now,
                started_at=now,
                imported=bool(moves),
                import_key=import_key,
                **{f"used_{aid}": True for aid in aids},
            )
            log.append(game.pk, states)
    except IntegrityError:
        if not import_key:
            raise
        return Game.objects.get(player=player, import_key=import_key)
    if states:
        game.refresh_from_db()
    return game


def note_aid(game: Game, aid: Aid) -> None:
    """Help after the game has ended, such as a review, does not make it an aided game."""
    Game.objects.filter(pk=game.pk, finished_at=None).update(**{f"used_{aid}": True})


def replayed(start: Position, moves: Sequence[str], seconds: float = 0) -> list[GameState]:
    """The state after each of some moves made elsewhere. An error names the one at fault."""
    if len(moves) > settings.ACTIONS_PER_GAME:
        raise Refused(f"A game can have {settings.ACTIONS_PER_GAME:,} actions.", status=422)
    states, state, now = [], GameState.opening(start), now_ms()
    for seq, text in enumerate(moves, 1):
        elapsed = round(1000 * seconds * seq / len(moves))
        try:
            state = state.after(Entry(seq, MOVE, str(Move.parse(text)), "", now, elapsed))
        except (BadNotation, IllegalMove) as reason:
            raise IllegalMove(f"Move {seq}, {quoted(text)}, cannot be played. {reason}") from None
        states.append(state)
    return states
