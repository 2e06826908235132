"""Everything that the site holds about a player, as one JSON file."""

from typing import Any

import orjson
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.accounts.models import User
from games.daily.records import results_of
from games.play.api import replay_of
from games.play.models import Game
from games.play.summaries import summarise
from games.players.statistics import statistics_of
from games.races.careers import rating_history, recent_races

FORMAT_VERSION = 1


def export_of(player: User) -> bytes:
    games = Game.objects.filter(player=player).select_related("deal", "player")
    attempts = player.daily_attempts.select_related("game__deal").order_by("challenge")
    return orjson.dumps(
        {
            "format": "rouge-et-noir-account",
            "version": FORMAT_VERSION,
            "exported_at": timezone.now(),
            "account": {
                "name": player.username,
                "email": player.email,
                "email_addresses": list(
                    EmailAddress.objects.filter(user=player).values("email", "verified")
                ),
                "joined_at": player.date_joined,
                "last_signed_in_at": player.last_login,
                "api_tokens": list(player.api_tokens.values("label", "created_at")),
            },
            "statistics": statistics_of(player).model_dump(),
            "dailies": [result.model_dump() for result in results_of(attempts)],
            "races": [race.model_dump() for race in recent_races(player, None, private=True)],
            "ratings": [point.model_dump() for point in rating_history(player)],
            # Encoded one by one: as objects, a long career would take ten times the memory.
            "games": [
                orjson.Fragment(orjson.dumps(_whole(game))) for game in games.order_by("created_at")
            ],
        },
        option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE,
    )


def _whole(game: Game) -> dict[str, Any]:
    if game.is_sealed:
        return replay_of(game).model_dump()
    withheld = "The cards and moves are left out until nobody can move in this contest any more."
    return {**summarise([game])[0].model_dump(), "withheld": withheld}
