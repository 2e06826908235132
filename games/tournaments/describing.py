"""A tournament as pages, routes and the feed show it. It reads only the rows that it shows."""

from collections.abc import Sequence

from games.accounts.models import User
from games.contests.ranking import page_ranks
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


def state_of(tournament: Tournament, standings: list[Total]) -> TournamentState:
    club, current = tournament.club, tournament.current
    organisers = tournament.organisers.filter(is_active=True).order_by("username")
    following = Tournament.objects.filter(follows=tournament).values_list("pk", flat=True)
    return TournamentState(
        **{field: getattr(tournament, field) for field in _AS_STORED},
        url=tournament.get_absolute_url(),
        rounds=tournament.round_count,
        club=ClubLink(name=club.name, url=club.get_absolute_url()) if club else None,
        organisers=list(organisers.values_list("username", flat=True)),
        opens_at=current.opens_at if current else None,
        ending=tournament.in_play is not None and tournament.in_play.ending,
        following=following.first(),
        players=tournament.entrants.listed().count(),
        history=[_outline(round) for round in tournament.rounds.select_related("deal")],
        standings=standings,
    )


def state_for(
    tournament: Tournament, viewer: User | None, limit: int = ROWS, offset: int = 0
) -> MyTournament:
    me, can_organise = _me(tournament, viewer), access.organises(tournament, viewer)
    removed = tournament.entrants.filter(removed=True).values_list("player__username", flat=True)
    return MyTournament(
        **dict(state_of(tournament, totals(tournament, limit, offset))),
        my_game=me.game,
        me=me,
        can_organise=can_organise,
        removed=list(removed.order_by("pk")) if can_organise else [],
    )


def totals(tournament: Tournament, limit: int = MOST_PLAYERS, offset: int = 0) -> list[Total]:
    page = list(best_first(tournament)[offset : offset + limit])
    return totals_of(tournament, page, offset, _rank_of(page[0]) if page and offset else 1)


def best_first(tournament: Tournament) -> Entrants:
    return tournament.entrants.listed().select_related("player").order_by("-points", "pk")


def totals_of(
    tournament: Tournament, page: Sequence[Entrant], offset: int = 0, first_rank: int = 1
) -> list[Total]:
    ranks = page_ranks([-entrant.points for entrant in page], offset, first_rank)
    return [_total(tournament, entrant, rank) for entrant, rank in zip(page, ranks, strict=True)]


def _rank_of(entrant: Entrant) -> int:
    rivals = Entrant.objects.listed().filter(tournament=entrant.tournament_id)
    return 1 + rivals.filter(points__gt=entrant.points).count()


def _total(tournament: Tournament, entrant: Entrant, rank: int) -> Total:
    return Total(
        rank=rank,
        player=entrant.player.username,
        kind=kind_of(entrant.player.kind, entrant.by_program),
        points=entrant.points,
        round_points=entrant.round_points,
        dropped=dropped_round(entrant.round_points, tournament.drop_worst),
        struck=entrant.struck,
        left=entrant.left,
    )


def _me(tournament: Tournament, viewer: User | None) -> Me:
    if viewer is None:
        return Me()
    me = Me(organiser=tournament.organisers.contains(viewer))
    if entrant := tournament.entrants.filter(player=viewer).select_related("player").first():
        game = members.game_of(tournament, viewer)
        me.game = game.pk if game else None
        me.removed, me.joined = entrant.removed, not (entrant.removed or entrant.left)
        me.standing = None if me.removed else _total(tournament, entrant, _rank_of(entrant))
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
