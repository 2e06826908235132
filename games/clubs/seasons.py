"""A season adds up the points of the club's tournaments that finished during it."""

from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from games.accounts.models import User
from games.clubs.models import Club, Season
from games.contests.ranking import ranks_of
from games.contests.schemas import Summary
from games.core.errors import Conflict, NotFound
from games.core.text.words import filled
from games.play.kinds import PlayerKind, kind_of
from games.tournaments.models import Entrant, Tournament

SEASONS = 500


class SeasonRow(BaseModel):
    rank: int = Field(description="Equal points share a rank.")
    player: str
    kind: PlayerKind
    points: float = Field(description="The sum of their points in the season's tournaments.")
    played: int = Field(description="Tournaments in which they scored.")
    wins: int = Field(description="Tournaments in which they came first, jointly or not.")


class SeasonTable(Summary):
    number: int
    started_at: datetime
    ended_at: datetime | None
    tournaments: int
    total: int
    offset: int
    entries: list[SeasonRow]
    me: SeasonRow | None


def find_season(club: Club, number: int | None = None) -> Season:
    """Give the latest, if there is no `number`."""
    seasons = club.seasons.order_by("-number")
    if number is not None:
        seasons = seasons.filter(number=min(number, SEASONS + 1))
    if (season := seasons.first()) is None:
        raise NotFound(_("The club has no such season."))
    return season


def tournaments_in(season: Season, viewer: User | None) -> QuerySet[Tournament]:
    """List those that count in it, the latest first."""
    past = Tournament.objects.filter(club=season.club_id).seen_by(viewer).past()
    past = past.filter(cancelled=False, finished_at__gte=season.started_at)
    return past.filter(finished_at__lt=season.ended_at) if season.ended_at else past


def start_season(club: Club, organiser: User) -> None:
    """An empty season cannot end, so a second press does not skip one. The club is locked."""
    season = find_season(club)
    season.ended_at = timezone.now()
    if not tournaments_in(season, organiser).exists():
        raise Conflict(_("No tournament has finished in this season yet, so it cannot end."))
    if season.number >= SEASONS:
        raise Conflict(filled(_("A club can have %(limit)s seasons."), limit=SEASONS))
    season.save(update_fields=["ended_at"])
    club.seasons.create(number=season.number + 1, started_at=season.ended_at)


def season_table(season: Season, viewer: User | None, offset: int, limit: int) -> SeasonTable:
    held = tuple(tournaments_in(season, viewer).values_list("pk", "active_at"))
    totals = _totals(held)
    shown = list(totals)[offset : offset + limit]
    mine = [viewer.pk] if viewer and viewer.pk in totals else []
    # Names are read each time, as a player may be renamed or deleted.
    players = User.objects.only("username", "kind").in_bulk([*shown, *mine])

    def row(player_id: int) -> SeasonRow:
        figures, player = totals[player_id], players[player_id]
        kind = kind_of(player.kind, figures["programs"] > 0)
        return SeasonRow(**{**figures, "player": player.username, "kind": kind})

    return SeasonTable.of(
        season,
        tournaments=len(held),
        total=len(totals),
        offset=offset,
        entries=[row(player_id) for player_id in shown],
        me=row(mine[0]) if mine else None,
    )


@lru_cache(maxsize=16)
def _totals(held: tuple[tuple[str, datetime], ...]) -> dict[int, dict[str, Any]]:
    """Add up the points by player, best first. Someone who has left the club keeps their row.

    Each tournament comes with the time of its last change, so a sum is kept only until the next.
    """
    scored = Entrant.objects.listed().filter(tournament__in=[pk for pk, _ in held], points__gt=0)
    best = dict(scored.values_list("tournament").annotate(Max("points")))
    near = scored.filter(points__in=best.values()).values_list("player", "tournament", "points")
    wins = Counter(player for player, event, points in near if points == best[event])
    sums = scored.values("player").annotate(
        sum=Sum("points"),
        played=Count("pk"),
        programs=Count("pk", filter=Q(by_program=True)),
    )
    rows = list(sums.order_by("-sum", Lower("player__username")))
    ranks = ranks_of([-row["sum"] for row in rows])
    return {
        row["player"]: {**row, "rank": rank, "points": row["sum"], "wins": wins[row["player"]]}
        for row, rank in zip(rows, ranks, strict=True)
    }
