"""The daily's table of people, narrowed to a club, which is small enough to read whole."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Case, FilteredRelation, Q, QuerySet, When
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.clubs.models import Club, Membership
from games.contests.ranking import place_among
from games.core.db.prepared import prepared
from games.daily.days import Period, PeriodKind
from games.daily.leaderboards import is_sealed, row_of
from games.daily.schemas import Row
from games.daily.tables import STORED, Entry, Table
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, results_among
from games.play.models import Status
from games.play.modes import Place

_NAMED = 10
_OF_A_GAME = ("id", "status", "cards_home", "score_moves", "score_ms")


class GroupTable(BaseModel):
    period: str
    kind: PeriodKind
    title: str
    sealed: bool
    total: int
    offset: int
    entries: list[Row] = Field(description="Ranked among themselves.")
    me: Row | None
    place: Place | None = Field(description="The caller's. A guest's is where it would be.")
    guests: list[Row] = Field(
        description="For members: the day's best guests, each with the rank that it would have."
    )
    yet_to_play: list[str] = Field(description="For members: some who have posted nothing today.")
    remaining: int = Field(description="How many those are in all.")


class ClubTable(GroupTable):
    id: str
    name: str
    invitation_url: str | None
    asks_to_list: bool


class _Member(NamedTuple):
    """The first columns of a member's row. Their standing and their attempt follow."""

    club_id: str
    club__name: str
    club__invitation: str
    club__listing_asked: bool
    player_id: int
    player__username: str
    player__kind: str
    organiser: bool
    agrees_to_listing: bool


_STANDING = [f"standing__{name}" for name in STORED]
_ATTEMPT = ["is_guests", *(f"attempt__game__{name}" for name in _OF_A_GAME)]
_Row = tuple[Any, ...]


def daily_table(
    club: Club, period: Period, viewer: User | None, offset: int, limit: int
) -> GroupTable:
    rows = _with_results(club.members(), *_keys_of(period))
    ranking = _Ranking(list(rows), period, is_sealed(period))
    return GroupTable(**ranking.seen_by(viewer.pk if viewer else None, offset, limit))


def tables_for(
    player_ids: Collection[int], period: Period, sealed: bool, limit: int
) -> dict[int, list[dict[str, Any]]]:
    """Give each player the top of their open clubs' tables, by name. One query reads them all."""
    clubs: defaultdict[tuple[str, str], list[_Row]] = defaultdict(list)
    for row in _clubmates(list(player_ids), *_keys_of(period)):
        clubs[row[1].lower(), row[0]].append(row)
    tables: dict[int, list[dict[str, Any]]] = {each: [] for each in player_ids}
    for _, rows in sorted(clubs.items()):
        ranking = _Ranking(rows, period, sealed)
        for member in (each for each in ranking.members.values() if each.player_id in tables):
            link = member.organiser and Club(invitation=member.club__invitation).invitation_url()
            table = ClubTable(
                id=member.club_id,
                name=member.club__name,
                invitation_url=link or None,
                asks_to_list=member.club__listing_asked and not member.agrees_to_listing,
                **ranking.seen_by(member.player_id, 0, limit),
            )
            tables[member.player_id].append(table.model_dump())
    return tables


def _keys_of(period: Period) -> tuple[str, date]:
    return Table(period, Among.PEOPLE).key, period.first


@prepared
def _clubmates(player_ids: list[int], key: str, day: date) -> QuerySet[Membership, Any]:
    joined = Membership.objects.filter(player__in=player_ids, club__closed_at=None).values("club")
    members = Membership.objects.filter(club__in=joined, player__is_active=True)
    return _with_results(members, key, day)


def _with_results(members: QuerySet[Membership], key: str, day: date) -> QuerySet[Membership, Any]:
    standings, attempts = "player__daily_standings", "player__daily_attempts"
    joined = members.annotate(
        standing=FilteredRelation(standings, condition=Q((f"{standings}__period", key))),
        attempt=FilteredRelation(attempts, condition=Q((f"{attempts}__challenge", day))),
    )
    ranked_if_kept = Q(attempt__as_guest=True) & results_among(Among.PEOPLE, "attempt__game__")
    return joined.annotate(is_guests=Case(When(ranked_if_kept, then=1), default=0)).values_list(
        *_Member._fields, *_STANDING, *_ATTEMPT
    )


class _Ranking:
    """One club's results, sorted once for all its readers."""

    def __init__(self, rows: list[_Row], period: Period, sealed: bool) -> None:
        self._period, self._sealed = period, sealed
        self.members: dict[int, _Member] = {}
        self._ranked: list[Entry] = []
        self._guests: list[Entry] = []
        self._waiting: list[str] = []
        for row in rows:
            self._add(row)
        for entries in (self._ranked, self._guests):
            entries.sort(key=lambda each: (each.rank_key, each.id))
        self._waiting.sort(key=str.lower)
        self._keys = [each.rank_key for each in self._ranked]

    def _add(self, row: _Row) -> None:
        member = _Member._make(row[: len(_Member._fields)])
        standing = row[len(member) : -len(_ATTEMPT)]
        is_guests, game, status, cards, moves, ms = row[-len(_ATTEMPT) :]
        self.members[member.player_id] = member
        who = member.player__username, member.player__kind
        if standing[0] is not None:
            self._ranked.append(Entry._make((*standing, *who, None)))
        elif self._period.kind != "day":
            return
        elif status in (None, Status.PLAYING):
            if not self._sealed:
                self._waiting.append(member.player__username)
        elif is_guests:
            figures = cards, 1, int(cards == DECK_SIZE), moves, ms, game, False, False
            self._guests.append(Entry(member.player_id, member.player_id, *figures, *who))

    def _row(self, entry: Entry) -> Row:
        rank = place_among(self._keys, entry.rank_key).rank
        return row_of(entry, rank, self._period, self._sealed)

    def seen_by(self, player_id: int | None, offset: int, limit: int) -> dict[str, Any]:
        """Give the fields of a GroupTable. Only members see the guests, and who has yet to play."""
        is_member = player_id in self.members
        guests, waiting = (self._guests, self._waiting) if is_member else ([], [])
        mine = next((each for each in self._ranked if each.player_id == player_id), None)
        own = mine or next((each for each in guests if each.player_id == player_id), None)
        return {
            "period": self._period.key,
            "kind": self._period.kind,
            "title": self._period.title,
            "sealed": self._sealed,
            "total": len(self._ranked),
            "offset": offset,
            "entries": [self._row(each) for each in self._ranked[offset : offset + limit]],
            "me": mine and self._row(mine),
            "place": own and place_among(self._keys, own.rank_key, self._sealed, added=not mine),
            "guests": [self._row(each) for each in guests[: min(limit, _NAMED)]],
            "yet_to_play": waiting[:_NAMED],
            "remaining": len(waiting),
        }
