from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, pgettext

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.contests.contest import Contest
from games.core import words
from games.core.database import in_database
from games.core.prepared import prepared
from games.core.words import Text
from games.play.models import Game
from games.play.presence import attend
from games.races import audit, careers, ratings, results, rooms, upkeep
from games.races.formats import Format
from games.races.handover import hand_over_seats
from games.races.models import RACE, WATCHERS, Race, race_topic
from games.races.standings import describe_race


class Races(Contest):
    """Its key is a race's id."""

    name = RACE

    def title(self, game: Game) -> str:
        return super().title(game) if game.deal else pgettext("game title", "Race")

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        title = gettext("Quick match of %(day)s") if origin["rated"] else gettext("Race of %(day)s")
        if origin.get("format") == Format.SPRINT:
            title = gettext("Sprint of %(day)s")
        return title % {"day": words.day(date.fromisoformat(origin["day"]))}

    def public_page(self, game: Game) -> str:
        return game.page

    def finished(self, game: Game) -> None:
        results.finish_if_over(game.contest, game.player_id)

    def recount(self, player_id: int) -> None:
        ratings.recount(player_id)

    def topic(self, key: str) -> str:
        return race_topic(key)

    async def admit(self, socket: AccountSocket, key: str) -> str:
        race = await in_database(Race.objects.find, key)
        socket.on_close(attend(race.topic, WATCHERS))
        if socket.user_id is not None:
            # Even with no seat yet, since they may take one.
            socket.on_close(attend(race.topic, socket.user_id))
            socket.on_close(attend(race.topic, f"{WATCHERS}:{socket.user_id}"))
            await in_database(upkeep.note_arrival, race.pk, socket.user_id)
        return race.pk

    def feed(self, key: str) -> dict[str, Any]:
        return {"type": "race", **describe_race(key).model_dump(mode="json")}

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def export(self, player: User) -> dict[str, Any]:
        return {
            "races": (race.model_dump() for race in careers.every_race(player)),
            "ratings": [point.model_dump() for point in careers.rating_history(player)],
            "sprint_ratings": [
                point.model_dump() for point in careers.rating_history(player, Format.SPRINT)
            ],
        }

    def withdraw(self, player: User) -> None:
        careers.leave_every_race(player)

    def hand_over(self, guest: User, player: User) -> list[Text]:
        # Before their games move, as a race that starts takes its own row and then its games'.
        for race in rooms.races_of(guest).locked().order_by("pk"):
            race.announce()
        notes = super().hand_over(guest, player)
        hand_over_seats(guest, player)
        return notes

    def recent_public(self, limit: int) -> list[str]:
        return _sealed_and_listed(limit=limit)


@prepared
def _sealed_and_listed(*, limit: int) -> QuerySet[Race, str]:
    sealed = Race.objects.filter(listed=True, deal__sealed_at__isnull=False)
    return sealed.order_by("-deal").values_list("pk", flat=True)[:limit]
