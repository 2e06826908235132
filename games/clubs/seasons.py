"""A season adds up the points of the club's tournaments that finished during it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.clubs import limits
from games.clubs.access import locked_for_organiser
from games.clubs.models import Club, Season
from games.clubs.schemas import SeasonRow, SeasonTable
from games.contests.ranking import ranks_of
from games.core.errors import Conflict, NotFound
from games.core.words import filled
from games.play.kinds import kind_of
from games.tournaments.lists import of_club
from games.tournaments.models import Entrant, Tournament
from games.tournaments.scoring import final_points


def find_season(club: Club, number: int | None = None) -> Season:
    """The latest, if there is no `number`."""
    seasons = club.seasons.order_by("-number")
    if number is not None:
        seasons = seasons.filter(number=min(number, limits.SEASONS + 1))
    if (season := seasons.first()) is None:
        raise NotFound(_("The club has no such season."))
    return season


def tournaments_in(season: Season, viewer: User | None) -> QuerySet[Tournament]:
    """The latest first."""
    past = of_club(season.club, viewer)[1].filter(
        cancelled=False, finished_at__gte=season.started_at
    )
    return past.filter(finished_at__lt=season.ended_at) if season.ended_at else past


@transaction.atomic
def start_season(club: Club, organiser: User) -> Season:
    """An empty season cannot end, so a second press does not skip one."""
    club = locked_for_organiser(club, organiser)
    season = find_season(club)
    season.ended_at = timezone.now()
    if not tournaments_in(season, organiser).exists():
        raise Conflict(_("No tournament has finished in this season yet, so it cannot end."))
    if season.number >= limits.SEASONS:
        raise Conflict(filled(_("A club can have %(limit)s seasons."), limit=limits.SEASONS))
    season.save(update_fields=["ended_at"])
    return club.seasons.create(number=season.number + 1, started_at=season.ended_at)


def season_table(season: Season, viewer: User | None, offset: int, limit: int) -> SeasonTable:
    tournaments = list(tournaments_in(season, viewer))
    rows = _rows(tournaments)
    return SeasonTable(
        number=season.number,
        started_at=season.started_at,
        ended_at=season.ended_at,
        tournaments=len(tournaments),
        total=len(rows),
        offset=offset,
        entries=list(rows.values())[offset : offset + limit],
        me=rows.get(viewer.pk) if viewer else None,
    )


def _rows(tournaments: Sequence[Tournament]) -> dict[int, SeasonRow]:
    """By player, best first. Someone who has left the club keeps their row."""
    points = final_points(tournaments)
    best: dict[str, float] = {}
    for scores in points.values():
        for tournament, score in scores.items():
            best[tournament] = max(score, best.get(tournament, 0))
    totals = {player: sum(scores.values()) for player, scores in points.items()}
    players = sorted(
        User.objects.filter(pk__in=points).only("username", "kind"),
        key=lambda player: (-totals[player.pk], player.username.casefold()),
    )
    ranks = ranks_of([-totals[player.pk] for player in players])
    by_program = Entrant.objects.filter(tournament__in=tournaments, by_program=True, points__gt=0)
    programs = set(by_program.values_list("player", flat=True))
    return {
        player.pk: SeasonRow(
            rank=rank,
            player=player.username,
            kind=kind_of(player.kind, player.pk in programs),
            points=totals[player.pk],
            played=len(points[player.pk]),
            wins=sum(score == best[each] for each, score in points[player.pk].items()),
        )
        for player, rank in zip(players, ranks, strict=True)
    }
