"""Starting practice games, and noting the help that they get."""

import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.models import User
from games.accounts.quotas import A_DEAL, A_GAME, Asker
from games.core.errors import Forbidden, Refused
from games.core.http.schemas import TOO_MANY_ACTIONS
from games.core.http.throttle import throttle
from games.core.ids import could_be_id
from games.core.realtime.hub import hub
from games.core.text.words import filled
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
from games.play.models import Aid, Deal, Game, Source, position_after
from games.play.modes import PRACTICE, mode_named
from games.play.referee import NEXT, Request
from games.play.state import MOVE, GameState
from games.play.submitting import submit_now
from games.play.writer import writer

# Short enough to read out to a friend.
_RANDOM_DEALS = 999_999_999
UNUSED_DEALS_LAST = timedelta(minutes=10)


def random_deal_number() -> int:
    return 1 + secrets.randbelow(_RANDOM_DEALS)


def numbered_deal(number: int | str | None = None, rules: str = STANDARD.name) -> Deal:
    """With no number, a random one."""
    value = random_deal_number() if number is None else parse_deal_number(number)
    key = {"number": str(value), "rules": rules_named(rules).name, "seed": ""}
    if (deal := Deal.objects.filter(**key).first()) is None:
        Asker.now().store(A_DEAL)
        return Deal.objects.get_or_create({"deck": format_cards(numbered_deck(value))}, **key)[0]
    # One that no game uses is deleted once it is old, so an old one is made young again.
    if deal.created_at < timezone.now() - UNUSED_DEALS_LAST / 2:
        renewed = Deal.objects.filter(pk=deal.pk).update(created_at=timezone.now())
        return deal if renewed else numbered_deal(value, rules)
    return deal


def named_deal(name: int | str | None) -> Deal | None:
    """Give the sealed deal with a name such as daily-2026-05-03. A number gives None."""
    mode, _dash, key = str(name).partition("-")
    return mode_named(mode).sealed_deal(key) if mode in settings.CONTESTS else None


def allow_new_game(player: User) -> None:
    too_many = ngettext_lazy(
        "An account can start %(count)s game an hour.",
        "An account can start %(count)s games an hour.",
        "count",
    )
    limit = settings.GAMES_PER_HOUR
    throttle(f"games:{player.pk}", limit=limit, seconds=3600, message=filled(too_many, count=limit))


def start_practice(
    player: User,
    deal: Deal,
    moves: Sequence[str] = (),
    *,
    source: Source = Source.HERE,
    given: int | None = None,
    prefix: str = "",
    seconds: float = 0,
    aids: Collection[Aid] = (),
    import_key: str = "",
    by_program: bool = False,
) -> Game:
    """`moves` were made elsewhere, in `seconds`; the engine checks each before any is kept.

    The first `given` of them, by default all, came with a record or a position. Asking for one of
    those again gives the same game for as long as it is untouched.
    """
    if not deal.is_public:
        raise Forbidden(_("This deal is secret until its contest is sealed."))
    moves = checked_moves(position_after(deal.rules, deal.deck, prefix), moves)
    start = {"deal": deal, "prefix": prefix, "source": source, "given": 0}
    if was_given := source in (Source.RECORD, Source.POSITION):
        start["given"] = len(moves[:given])
    elif deal.source_from(prefix) == Source.POSITION:
        start["source"] = Source.POSITION
    with writer.paused(), transaction.atomic():
        User.objects.lock_to_act(player)
        mine = Game.objects.filter(player=player, mode=PRACTICE)
        if import_key and (game := mine.filter(import_key=import_key).first()):
            return game
        if was_given:
            for game in mine.untouched().filter(**start):
                if log.standing_moves(game.pk) == moves:
                    return game
        Asker.now().store(A_GAME + len(moves), text=prefix)
        now = timezone.now()
        game = Game.objects.create(
            player=player,
            opens_at=now,
            started_at=now,
            by_program=by_program and bool(moves),
            import_key=import_key,
            **start,
            **{f"used_{aid}": True for aid in aids},
        )
        if moves:
            _play(game, moves, seconds)
    return game


@transaction.atomic
def practise(player: User, deal: Deal) -> Game:
    """Asking again before the first move gives the same game, so a double click makes one."""
    User.objects.lock_to_act(player)
    fresh = Game.objects.filter(player=player, deal=deal, mode=PRACTICE, source=Source.HERE)
    if game := fresh.untouched().filter(prefix="").first():
        return game
    allow_new_game(player)
    return start_practice(player, deal)


def _play(game: Game, moves: Sequence[str], seconds: float) -> None:
    requests = [
        Request(NEXT, MOVE, move, clock_ms=round(1000 * seconds * count / len(moves)))
        for count, move in enumerate(moves, 1)
    ]
    decision = submit_now(game.pk, *requests)
    assert isinstance(decision, GameState), decision
    game.refresh_from_db()


@transaction.atomic
def pass_live_link(earlier_id: str, game: Game) -> None:
    """Those who watch a player follow them from one table to the next."""
    mine = Game.objects.select_for_update(no_key=True).filter(player=game.player_id)
    watched = mine.exclude(pk=game.pk).exclude(watch_key="")
    if could_be_id(earlier_id) and (earlier := watched.filter(pk=earlier_id).first()):
        mine.filter(pk=game.pk).update(watch_key=earlier.watch_key, topic=earlier.topic)
        mine.filter(pk=earlier.pk).update(watch_key="", topic="")
        log.terms_changed([earlier.pk, game.pk])
        hub.publish_on_commit(earlier.topic)


def note_aid(game: Game, aid: Aid) -> None:
    """Help after the game has ended, such as a review, does not make it an aided game."""
    Game.objects.filter(pk=game.pk, finished_at=None).update(**{f"used_{aid}": True})


def checked_moves(start: Position, moves: Sequence[str]) -> list[str]:
    """Moves made elsewhere, in plain notation. An error names the one at fault."""
    if len(moves) > settings.ACTIONS_PER_GAME:
        raise Refused(TOO_MANY_ACTIONS, status=422)
    checked, position = [], start
    for seq, text in enumerate(moves, 1):
        try:
            position = position.play(move := Move.parse(text))
        except (BadNotation, IllegalMove) as reason:
            fault = _("Move %(number)s, %(move)s, cannot be played. %(reason)s")
            raise IllegalMove(filled(fault, number=seq, move=quoted(text), reason=reason)) from None
        checked.append(str(move))
    return checked
