"""Everything that the site holds about a player, as one JSON file."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import orjson
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.accounts.devices import devices_of
from games.accounts.models import User
from games.accounts.passkeys import passkeys_of
from games.accounts.player_data import player_data
from games.core.http.json_pieces import batches, json_pieces
from games.core.text.words import in_english
from games.play.kinds import Among
from games.play.summaries import summarise
from games.players.profiles import statistics_of
from games.replays.replay import encoded_actions, opening_of

FORMAT_VERSION = 1

_PIECE_BYTES = 128 * 1024
_WITHHELD = {
    "withheld": "The cards and moves are left out until nobody can move in this contest any more."
}


def export_pieces(player: User) -> Iterator[bytes]:
    """The same in every language, as it is a format. Each piece may be asked for by any thread."""
    with in_english():
        parts = chain(json_pieces(_contents(player)), [b"\n"])
    while True:
        piece = bytearray()
        with in_english():
            while len(piece) < _PIECE_BYTES and (part := next(parts, None)):
                piece += part
        if not piece:
            return
        yield bytes(piece)


def _contents(player: User) -> dict[str, Any]:
    return {
        "format": "rouge-et-noir-account",
        "version": FORMAT_VERSION,
        "exported_at": timezone.now(),
        "account": {
            "name": player.username,
            "kind": player.kind,
            "language": player.language,
            "settings": player.settings,
            "email": player.email,
            "email_addresses": list(
                EmailAddress.objects.filter(user=player).values("email", "verified")
            ),
            "joined_at": player.date_joined,
            "last_signed_in_at": player.last_login,
            "api_tokens": list(player.api_tokens.values("label", "created_at")),
            "passkeys": [
                {
                    "name": str(each),
                    "created_at": each.created_at,
                    "last_used_at": each.last_used_at,
                }
                for each in passkeys_of(player)
            ],
            "devices": [
                {"user_agent": each.user_agent, "last_used_at": each.last_used}
                for each in devices_of(player)
            ],
            "sign_in_links": [
                {"expires_at": each.expires_at, "from_staff": each.given_by_id is not None}
                for each in player.sign_in_links.order_by("pk")
            ],
            "warned_of_lockout": player.warned_of_lockout,
        },
        "statistics": statistics_of(player, Among.ALL).model_dump(),
        **{name: part for each in player_data() for name, part in each.export(player).items()},
        "games": _games(player),
    }


def _games(player: User) -> Iterator[orjson.Fragment]:
    """Each on one line."""
    for games in batches(player.games.select_related("deal").order_by("created_at", "pk")):
        actions = encoded_actions(games)
        for game, summary in zip(games, summarise(games, player), strict=True):
            rest: dict[str, Any] = _WITHHELD
            if game.pk in actions:
                rest = opening_of(game) | {"actions": orjson.Fragment(actions[game.pk])}
            yield orjson.Fragment(orjson.dumps(summary.model_dump() | rest))
