"""Days and attempts, with their places, as one viewer may know them."""

from collections.abc import Iterable, Sequence

from django.db.models import prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext

from games.accounts.models import AccountKind, User
from games.computers.yardsticks import yardsticks_of
from games.contests.ranking import against_computers
from games.daily.attempts import attempt_on
from games.daily.days import closing_of, yesterday
from games.daily.leaderboards import table_sizes
from games.daily.models import DAILY, Attempt, Challenge
from games.daily.player_days import PlayerDay
from games.daily.schemas import Day, Leaderboard, Result
from games.daily.scoring import points_for
from games.daily.tables import ORDER, read_entries, table_key, table_of, would_place
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, results_among
from games.play.models import Game, Status
from games.play.modes import AgainstComputer, Place
from games.play.summaries import summary_at
from games.replays.replay import LoggedAction, Replay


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
    games = [attempt.game for attempt in attempts]
    prefetch_related_objects(games, "player")
    places, totals = places_of(games, own=own), table_sizes({table_of(game) for game in games})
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


def own_result(day: PlayerDay, board: Leaderboard | None = None) -> Result | None:
    """A `board` that was read for the player saves asking again, if it is the attempt's table."""
    if (attempt := day.attempt) is None:
        return None
    if board is None or table_key(board.period, board.players) != table_of(attempt.game):
        return results_of([attempt], own=True)[0]
    met = [AgainstComputer(**dict(each)) for each in day.computers or () if each.outcome]
    place = board.me.place.model_copy(update={"computers": met}) if board.me else None
    return result_of(attempt, place, board.would_place, board.total)


def unfinished_attempt(player: User | None) -> Result | None:
    """Give yesterday's, while it can still be finished."""
    in_grace = timezone.now() < closing_of(yesterday())
    attempt = attempt_on(yesterday(), player) if player and in_grace else None
    return None if attempt is None or attempt.game.is_finished else results_of([attempt])[0]


def describe_day(day: PlayerDay, board: Leaderboard | None = None) -> Day:
    challenge, deal = day.challenge, day.challenge.deal
    return Day(
        day=challenge.day,
        title=str(challenge),
        url=challenge.get_absolute_url(),
        rules=deal.rules,
        grade=deal.grade or None,
        fingerprint=challenge.fingerprint,
        ends_at=challenge.ends_at,
        closes_at=challenge.closes_at,
        sealed=challenge.is_sealed,
        seed=deal.seed if challenge.is_sealed else None,
        attempt=own_result(day, board),
        computers=day.computers,
    )


def winning_line(challenge: Challenge) -> Replay:
    """Shape the solver's line for a sealed day as a game's replay, at a move a second."""
    deal, page = challenge.deal, challenge.get_absolute_url()
    moves = deal.solution.split()
    game = Game(
        id=challenge.key,
        player=User(kind=AccountKind.COMPUTER.value),
        deal=deal,
        page=page,
        status=Status.WON.value,
        cards_home=DECK_SIZE,
        moves=len(moves),
        elapsed_ms=1000 * len(moves),
        used_solver=True,
        created_at=challenge.opens_at,
        finished_at=deal.sealed_at,
    )
    summary = summary_at(game, None)
    summary.mode, summary.title, summary.played_on = DAILY, str(deal), challenge.day
    summary.replay_url, summary.practice, summary.counts = f"{page}/solution", False, False
    summary.review_url = None
    return Replay(
        **dict(summary),
        player=gettext("The solver"),
        player_kind=AccountKind.COMPUTER,
        deck=deal.deck.split(),
        prefix=[],
        actions=[
            LoggedAction(seq=seq, type="move", move=move, seconds=seq)
            for seq, move in enumerate(moves, 1)
        ],
    )
