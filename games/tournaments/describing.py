"""A tournament as pages, routes and the feed show it. It reads only the rows that it shows."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet

from games.accounts.models import User
from games.contests.ranking import ranks_of
from games.core.db.prepared import first, prepared
from games.play.kinds import kind_of
from games.tournaments import access, members
from games.tournaments.models import MOST_PLAYERS, Entrant, Entrants, Round, Tournament
from games.tournaments.schemas import (
    ClubLink,
    Me,
    MyTournament,
    RoundOutline,
    Total,
    TournamentState,
    Winner,
)
from games.tournaments.scoring import dropped_round

ROWS = 100
_WINNERS = 3
_AS_STORED = (
    *("id", "name", "code", "status", "cancelled", "round", "format", "minutes", "grade", "pace"),
    *("drop_worst", "guests", "programs", "weekly", "time_zone", "break_minutes", "days"),
    *("next_round_at", "next_deadline", "closes_at", "finished_at"),
)


@prepared
def _organisers(tournament: Tournament) -> QuerySet[User, str]:
    organisers = User.objects.filter(organised=tournament, is_active=True)
    return organisers.order_by("username").values_list("username", flat=True)


@prepared
def _following(tournament: Tournament) -> QuerySet[Tournament, str]:
    return Tournament.objects.filter(follows=tournament).values_list("pk", flat=True)


@prepared
def _rounds(tournament: Tournament) -> QuerySet[Round]:
    return tournament.rounds.select_related("deal")


@prepared
def _page(tournament: Tournament, *, limit: int, offset: int) -> Entrants:
    return best_first(tournament)[offset : offset + limit]


def state_of(tournament: Tournament, standings: list[Total]) -> TournamentState:
    club, current = tournament.club, tournament.current
    return TournamentState(
        **{field: getattr(tournament, field) for field in _AS_STORED},
        url=tournament.get_absolute_url(),
        rounds=tournament.round_count,
        club=ClubLink(name=club.name, url=club.get_absolute_url()) if club else None,
        organisers=_organisers(tournament),
        opens_at=current.opens_at if current else None,
        ending=tournament.in_play is not None and not tournament.in_play.takes_players,
        resumes_at=current.resumes_at if current else None,
        following=first(_following(tournament)),
        players=len(_points(tournament)),
        history=[_outline(round) for round in _rounds(tournament)],
        standings=standings,
    )


def state_for(
    tournament: Tournament, viewer: User | None, limit: int = ROWS, offset: int = 0
) -> MyTournament:
    me = _me(tournament, viewer)
    can_organise = me.organiser or me.club_link is not None
    return MyTournament(
        **dict(state_of(tournament, totals(tournament, limit, offset))),
        my_game=me.game,
        me=me,
        can_organise=can_organise,
        removed=_removed(tournament) if can_organise else [],
    )


def _removed(tournament: Tournament) -> list[str]:
    removed = tournament.entrants.filter(removed=True).order_by("pk")
    return list(removed.values_list("player__username", flat=True))


def totals(tournament: Tournament, limit: int = MOST_PLAYERS, offset: int = 0) -> list[Total]:
    return totals_of(tournament, _page(tournament, limit=limit, offset=offset))


def best_first(tournament: Tournament) -> Entrants:
    return tournament.entrants.listed().select_related("player").order_by("-points", "pk")


@prepared
def _points(tournament: Tournament) -> QuerySet[Entrant, float]:
    return tournament.entrants.listed().values_list("points", flat=True)


def totals_of(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Total]:
    points = _points(tournament)
    sharing = Counter(points)
    ranks = dict(zip(points, ranks_of([-each for each in points]), strict=True))
    return [
        Total(
            rank=ranks.get(entrant.points, len(points) + 1),
            joint=sharing[entrant.points] > 1,
            player=entrant.player.username,
            kind=kind_of(entrant.player.kind, entrant.by_program),
            points=entrant.points,
            round_points=entrant.round_points,
            dropped=dropped_round(entrant.round_points, tournament.drop_worst),
            struck=entrant.struck,
            left=entrant.left,
        )
        for entrant in entrants
    ]


def club_link(tournament: Tournament) -> str:
    """One link takes a newcomer into the club, and on into the tournament."""
    assert tournament.club is not None
    return f"{tournament.club.invitation_url()}?next={tournament.get_absolute_url()}"


def _me(tournament: Tournament, viewer: User | None) -> Me:
    if viewer is None:
        return Me()
    me = Me(organiser=access.is_named_organiser(tournament, viewer))
    if tournament.club is not None and tournament.club.has_organiser(viewer):
        me.club_link = club_link(tournament)
    if entrant := access.entrant_in(tournament, viewer):
        game = members.game_of(tournament, viewer)
        me.game = game.pk if game else None
        me.removed, me.joined = entrant.removed, not (entrant.removed or entrant.left)
        me.standing = None if me.removed else totals_of(tournament, [entrant])[0]
    return me


def _outline(round: Round) -> RoundOutline:
    first = round.results.filter(rank=1).order_by("pk")[:_WINNERS]
    winners = first.values_list("game__player__username", "game") if round.finished_at else ()
    return RoundOutline(
        number=round.number,
        opens_at=round.opens_at,
        closes_at=round.closes_at,
        finished_at=round.finished_at,
        grade=round.deal.grade or None,
        fingerprint=round.deal.fingerprint,
        seed=round.deal.seed if round.deal.is_public else None,
        winners=[Winner(player=name, game=game_id) for name, game_id in winners],
    )
