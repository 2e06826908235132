"""The routes of replays and live links, and those that export and import game records."""

import base64
from typing import Annotated, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from ninja import Field, Router, Schema

from games.accounts.auth import ANYONE, player, uses_token, viewer
from games.accounts.quotas import A_DEAL, Asker
from games.contests.schemas import Summary
from games.core.errors import Refused
from games.core.http.schemas import Counted, Short, too_long
from games.core.text.words import filled, in_english
from games.engine import Move, rules_named, secret_deck
from games.engine.cards import format_cards
from games.engine.records import Record, read_record
from games.play import log
from games.play.access import own_game, replayable_game
from games.play.models import Action, Aid, Deal, Game, Source
from games.play.practice import allow_new_game, numbered_deal, practise, start_practice
from games.play.state import UNDO
from games.play.summaries import GameSummary, summary_of
from games.replays import live_links
from games.replays.replay import Replay, replay_of

router = Router(tags=["replays and live links"])


class LiveLink(Schema):
    url: str | None = Field(description="Null while it is off. Its socket is `/ws/v1` + `url`.")


@router.get("/games/{game_id}/replay", response=Replay, auth=ANYONE)
def game_replay(request: HttpRequest, game_id: Short) -> Replay:
    """A game's deck and log. For a daily or a race, only once it is sealed."""
    return replay_of(replayable_game(game_id, viewer(request)), viewer(request))


@router.get("/games/{game_id}/watch", response=LiveLink)
def live_link(request: HttpRequest, game_id: Short) -> LiveLink:
    """The live link to one of my games."""
    return LiveLink(url=live_links.watch_url(own_game(game_id, player(request))))


@router.post("/games/{game_id}/watch", response=LiveLink)
def turn_live_link_on(request: HttpRequest, game_id: Short) -> LiveLink:
    """Let anyone with the link watch one of my practice games."""
    game = own_game(game_id, player(request))
    live_links.turn_on(game)
    return LiveLink(url=live_links.watch_url(game))


@router.delete("/games/{game_id}/watch", response=LiveLink)
def turn_live_link_off(request: HttpRequest, game_id: Short) -> LiveLink:
    """Cut its watchers off. The same link never works again."""
    live_links.turn_off(own_game(game_id, player(request)))
    return LiveLink(url=None)


records_router = Router(tags=["records"])

_TEXT = {"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}}
_READS = Counted(
    lambda request: Asker.of(request).spend("record imports", settings.RECORDS_PER_HOUR)
)

_LIMIT = settings.RECORD_BYTES
_TOO_LONG = filled(
    _("A record can be at most %(size)s KiB, and this is larger."), size=f"{_LIMIT / 1024:g}"
)
_Pasted = Annotated[str, Field(max_length=_LIMIT), too_long(_LIMIT, _TOO_LONG)]
_Base64 = Annotated[str, Field(max_length=2 * _LIMIT), too_long(2 * _LIMIT, _TOO_LONG)]


class Upload(Schema):
    text: _Pasted | None = Field(None, description="The record, as pasted.")
    file: _Base64 | None = Field(None, description="Or a file's bytes, in Base64.")


class Reading(Summary):
    rules: str
    deal: str | None = Field(description="Null for a sealed secret deal.")
    moves: list[str]
    prefix: int = Field(description="How many of them only lead to the game's start.")
    aids: list[Aid]
    cards_home: int
    won: bool


@records_router.get(
    "/games/{game_id}/record", response={200: None}, auth=ANYONE, openapi_extra=_TEXT
)
def export_record(request: HttpRequest, game_id: Short) -> HttpResponse:
    """A game as text. For a daily or a race, only once it is sealed."""
    game = replayable_game(game_id, viewer(request))
    with in_english():
        name = content_disposition_header(True, f"rouge-et-noir-{slugify(str(game))}.txt") or ""
    return HttpResponse(
        str(record_of(game)), "text/plain; charset=utf-8", headers={"Content-Disposition": name}
    )


@records_router.post("/records/read", response=Reading, auth=ANYONE, throttle=_READS)
def check_record(request: HttpRequest, payload: Upload) -> Reading:
    """Read and replay a record, and keep nothing."""
    record = _read(payload)
    end = record.final_position()
    return Reading.of(
        record,
        rules=record.rules.name,
        deal=record.number or None,
        moves=list(map(str, record.moves)),
        cards_home=end.cards_home,
        won=end.is_won,
    )


@records_router.post("/records/import", response=GameSummary, throttle=_READS)
def import_record(request: HttpRequest, payload: Upload) -> GameSummary:
    """Keep a record as a practice game. Importing it again gives that game if it is untouched."""
    record = _read(payload)
    if not record.moves:
        return summary_of(practise(player(request), _deal_of(record)))
    allow_new_game(player(request))
    moves = list(map(str, record.moves))
    game = start_practice(
        player(request),
        _deal_of(record),
        moves[record.prefix :],
        prefix=" ".join(moves[: record.prefix]),
        aids=cast(tuple[Aid, ...], record.aids),
        source=Source.RECORD,
        by_program=uses_token(request),
    )
    return summary_of(game)


def record_of(game: Game) -> Record:
    prefix, deal, aids = game.prefix.split(), game.deal, set(game.aids)
    moves = map(Move.parse, [*prefix, *log.standing_moves(game.pk)])
    assert deal is not None
    if Action.objects.filter(game=game, kind=UNDO).exists():
        aids.add("undo")
    return Record(
        rules_named(deal.rules),
        deal.number,
        deal.seed,
        tuple(moves),
        tuple(sorted(aids)),
        len(prefix),
    )


def _read(upload: Upload) -> Record:
    if (upload.text is None) == (upload.file is None):
        raise Refused(_("Give the record as either text or file."), status=422)
    try:
        data = upload.text if upload.text is not None else base64.b64decode(upload.file or "")
    except ValueError:
        raise Refused(_("file: This is not Base64."), status=422) from None
    return read_record(data, max_bytes=settings.RECORD_BYTES, max_moves=settings.ACTIONS_PER_GAME)


def _deal_of(record: Record) -> Deal:
    """A deal of ours that is still secret comes first, and no practice game starts on it."""
    if record.number:
        return numbered_deal(record.number, record.rules.name)
    # By way of the index of secret deals, since the numbered ones are far more.
    known = Deal.objects.filter(number="", seed=record.seed)
    for deal in sorted(known, key=lambda deal: deal.is_public):
        if not deal.is_public or deal.rules == record.rules.name:
            return deal
    Asker.now().store(A_DEAL)
    return Deal.objects.create(
        rules=record.rules.name,
        seed=record.seed,
        deck=format_cards(secret_deck(record.seed)),
        grade="imported",  # or the pool's worker would spend its time grading it
        sealed_at=timezone.now(),
    )
