"""Players' attempts as results, with their places."""

from collections.abc import Iterable, Sequence

from games.accounts.models import User
from games.computers.yardsticks import yardsticks_of
from games.contests.ranking import against_computers
from games.daily.leaderboards import table_sizes
from games.daily.models import Attempt
from games.daily.places import ORDER, read_entries, would_place
from games.daily.schemas import Result
from games.daily.scoring import points_for
from games.daily.tables import table_of
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, results_among
from games.play.models import Game
from games.play.modes import Place
from games.play.summaries import fetch_players


def best_results_of(
    player: User, limit: int = 5, among: Among = Among.PEOPLE, *, own: bool = False
) -> list[Result]:
    order = ("-game__cards_home", "game__score_moves", "game__score_ms")
    posted = Attempt.objects.filter(
        results_among(among, "game__"), player=player, game__finished_at__isnull=False
    )
    return results_of(posted.select_related("game__deal").order_by(*order)[:limit], own=own)


def results_of(attempts: Iterable[Attempt], *, own: bool = False) -> list[Result]:
    """Pass one player's attempts, with their games and deals selected."""
    attempts = list(attempts)
    fetch_players(attempt.game for attempt in attempts)
    places = places_of([attempt.game for attempt in attempts], own=own)
    totals = table_sizes({table_of(attempt.game) for attempt in attempts})
    return [
        result_of(
            each, places.get(each.game_id), would_place(each), totals.get(table_of(each.game), 0)
        )
        for each in attempts
    ]


def places_of(games: Sequence[Game], *, own: bool = False) -> dict[str, Place]:
    """By game id, for those that are in their day's table of people or of programs.

    Until a day is sealed, only a game's `own` player learns how it did against the computers.
    """
    posted = {game.pk: game for game in games if game.is_finished}
    players = {game.player_id for game in posted.values()}
    entries = read_entries({table_of(game) for game in posted.values()}, players)
    places = {each.game_id: each.place for each in entries if each.place and each.game_id in posted}
    told = [game for game in (posted[pk] for pk in places) if own or game.is_sealed]
    yardsticks = yardsticks_of({game.deal_id for game in told}) if told else {}
    for game in told:
        places[game.pk].final = game.is_sealed
        places[game.pk].computers = against_computers(game, yardsticks.get(game.deal_id, {}), ORDER)
    return places


def result_of(
    attempt: Attempt, place: Place | None, as_guest: Place | None, players: int
) -> Result:
    game = attempt.game
    return Result(
        day=attempt.challenge_id,
        game=game.pk,
        url=game.get_absolute_url(),
        finished=game.is_finished,
        kind=game.kind,
        struck=game.struck,
        held=game.held,
        second_look=game.second_look,
        sealed=game.is_sealed,
        won=game.cards_home == DECK_SIZE,
        cards_home=game.cards_home,
        moves=game.score_moves,
        seconds=game.score_ms / 1000,
        points=points_for(game.cards_home),
        rank=place.rank if place else None,
        place=place,
        players=players,
        as_guest=attempt.as_guest,
        would_place=as_guest,
    )
