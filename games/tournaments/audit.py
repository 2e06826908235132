"""What `audit` checks of a tournament's game: its deal, its clock, its rank and its points."""

from collections.abc import Iterator

from django.db.models import Count, Q

from games.contests import rounds
from games.play.kinds import results_among
from games.play.models import Game
from games.tournaments.models import Entrant, Result, Round, Tournament, tournament_id_in
from games.tournaments.scoring import counts, total_of


def differences(game: Game) -> Iterator[str]:
    round = Round.with_key(game.contest)
    entrant = game.player.entries.filter(tournament=tournament_id_in(game.contest)).first()
    if round is None or entrant is None:
        yield "it has no entry in any round of a tournament"
        return
    yield from rounds.differences(round, game)
    if round.games.filter(player=game.player_id).count() > 1:
        yield "its player has another game in the same round"
    if round.finished_at is not None:
        # It may have been in play when it was read.
        game.refresh_from_db()
        yield from _in_the_points(round.tournament, round, game, entrant)


def _in_the_points(
    tournament: Tournament, round: Round, game: Game, entrant: Entrant
) -> Iterator[str]:
    if not game.is_finished:
        yield "it is still in play, though its round has finished"
    scores = counts(tournament, round.number, game, entrant)
    expected = _rank_and_points(tournament, round, game) if scores else None
    stored = Result.objects.filter(game=game).values_list("rank", "points").first()
    if stored != expected:
        yield f"its rank and points are stored as {stored} but work out as {expected}"
    if entrant.round_points[round.number - 1 : round.number] != [expected and expected[1]]:
        yield "the standings have other points for it"
    if entrant.points != total_of(entrant.round_points, tournament.drop_worst):
        yield "its player's total is not the sum of their rounds"


def _rank_and_points(tournament: Tournament, round: Round, game: Game) -> tuple[int, float]:
    """The database counts them, and so in another way than when they were stored."""
    entrants = tournament.entrants.listed()
    with_strikes = entrants.exclude(struck=[]).values_list("player", "struck")
    struck = [player_id for player_id, numbers in with_strikes if round.number in numbers]
    rivals = round.games.filter(
        results_among(tournament.among), moves__gt=0, player__in=entrants.values("player")
    ).exclude(player__in=[*struck, game.player_id])
    level = Q(cards_home=game.cards_home)
    ahead = Q(cards_home__gt=game.cards_home) | Q(level, score_ms__lt=game.score_ms)
    found = rivals.aggregate(
        all=Count("pk"),
        ahead=Count("pk", filter=ahead),
        tied=Count("pk", filter=Q(level, score_ms=game.score_ms)),
    )
    beaten = found["all"] - found["ahead"] - found["tied"]
    return 1 + found["ahead"], 1 + beaten + found["tied"] / 2
