from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext, pgettext

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.computers import rivals
from games.contests.models import Format
from games.contests.rounds import RoundContest
from games.core.db.queries import in_database, lock_rows
from games.core.realtime.feeds import Edition, Source, message_of
from games.core.text import words
from games.core.text.words import Text
from games.play.models import Game
from games.play.presence import attend
from games.races import audit, history, matching, racing, ratings, rooms
from games.races.models import RACE, WATCHERS, Race, Removal, Seat, race_topic
from games.races.standings import describe_race


class Races(RoundContest):
    """Its key is a race's id."""

    name = RACE
    model = Race

    def title(self, game: Game) -> str:
        return super().title(game) if game.deal else pgettext("game title", "Race")

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        title = gettext("Quick match of %(day)s") if origin["rated"] else gettext("Race of %(day)s")
        if origin.get("format") == Format.SPRINT:
            title = gettext("Sprint of %(day)s")
        return title % {"day": words.day(date.fromisoformat(origin["day"]))}

    def public_page(self, game: Game) -> str:
        return game.page

    def score(self, round: Race) -> None:
        seats = list(round.seats.select_related("game", "player"))
        for seat, rank in zip(seats, racing.final_ranks(seats), strict=True):
            seat.rank = rank
        Seat.objects.bulk_update(seats, ["rank"])
        if round.rated and ratings.was_played(seats):
            ratings.record(round, seats)

    def play_out(self, round: Race) -> None:
        rivals.settle(RACE, round.pk)

    def lock(self, player_ids: Collection[int]) -> None:
        seated = Seat.objects.filter(Q(rank=None) | Q(race__rated=True), player__in=player_ids)
        hosted = Race.objects.unfinished().filter(host__in=player_ids)
        lock_rows(Race.objects.filter(Q(pk__in=seated.values("race")) | Q(pk__in=hosted)))

    def recount(self, player_id: int) -> None:
        ratings.recount(player_id)

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        race = await in_database(Race.objects.find, key)
        socket.on_close(attend(race.topic, WATCHERS))
        if socket.user_id is not None:
            # Even with no seat yet, since they may take one.
            socket.on_close(attend(race.topic, socket.user_id))
            socket.on_close(attend(race.topic, f"{WATCHERS}:{socket.user_id}"))
            if race.follows_id:
                # The race before shows an offer for as long as its player is here.
                socket.on_close(attend(race_topic(race.follows_id), "rematch"))
            await in_database(rooms.note_arrival, race.pk, socket.user_id)
        return await super().source_for(socket, key)

    def feed(self, key: str) -> Edition:
        race = describe_race(key)
        opens_at = race.opens_at if race.status == "countdown" else None
        return Edition([message_of("race", race)], changes_at=opens_at)

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def export(self, player: User) -> dict[str, Any]:
        return {
            "races": (race.model_dump() for race in history.every_race(player)),
            "ratings": [point.model_dump() for point in history.rating_history(player)],
            "sprint_ratings": [
                point.model_dump() for point in history.rating_history(player, Format.SPRINT)
            ],
        }

    def erase(self, player: User) -> None:
        """Races that are under way rank the player as they stand."""
        matching.stop_seeking(player)
        for race_id in rooms.races_to_leave(player).values_list("pk", flat=True):
            racing.leave(race_id, player)

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Seats follow their games. In a race where both sat, the guest's stays behind."""
        for race in rooms.races_of(guest):
            race.announce()
        notes = super().hand_over(guest, account)
        Seat.objects.filter(player=guest, game__player=account).update(player=account)
        Race.objects.filter(host=guest).update(host=account)
        own = Removal.objects.filter(player=account).values("race")
        Removal.objects.filter(player=guest).exclude(race__in=own).update(player=account)
        return notes

    def recent_public(self, limit: int) -> Iterable[str]:
        sealed = Race.objects.filter(listed=True, deal__sealed_at__isnull=False)
        return sealed.order_by("-deal").values_list("pk", flat=True)[:limit]
