"""Everything that the site holds about a player, as one JSON file."""

from typing import Any

import orjson
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.accounts.models import User
from games.clubs import own_data as clubs
from games.coach.judged_games import export_judged_games
from games.contests.contest import all_contests
from games.core.words import in_english
from games.daily.badges import Awards
from games.fair_play.own_data import export_fair_play
from games.moderation import own_data as moderation
from games.play.kinds import Among
from games.play.models import Game
from games.play.summaries import GameSummary, summarise
from games.players.statistics import statistics_of
from games.puzzles import own_data as puzzles
from games.replays.replay import replay_of

FORMAT_VERSION = 1


def export_of(player: User) -> bytes:
    """The same in every language, as it is a format."""
    with in_english():
        return _encoded(player)


def _encoded(player: User) -> bytes:
    games = list(player.games.select_related("deal").order_by("created_at"))
    return orjson.dumps(
        {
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
            },
            "statistics": statistics_of(player, Among.ALL).model_dump(),
            "badges": Awards(player).badges.model_dump(),
            **{name: part for each in all_contests() for name, part in each.export(player).items()},
            "clubs": clubs.export(player),
            "puzzles": puzzles.export(player),
            "judged_games": export_judged_games(player),
            "fair_play": export_fair_play(player),
            "moderation": moderation.export(player),
            # Encoded one by one: as objects, a long career would take ten times the memory.
            "games": [
                orjson.Fragment(orjson.dumps(_whole(game, summary)))
                for game, summary in zip(games, summarise(games, player), strict=True)
            ],
        },
        option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE,
    )


def _whole(game: Game, summary: GameSummary) -> dict[str, Any]:
    if game.is_sealed:
        return replay_of(game, summary).model_dump()
    withheld = "The cards and moves are left out until nobody can move in this contest any more."
    return {**summary.model_dump(), "withheld": withheld}
