"""Racing a finished game. It is practice on that game's deal, so nothing else need be stored."""

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from ninja import Field, Schema

from games.accounts.models import User
from games.core.errors import Conflict
from games.core.ids import new_id
from games.play import access
from games.play.models import Deal, Game, Mode
from games.play.practice import allow_new_game
from games.races.racing import COUNTDOWN
from games.races.results import ranks_of
from games.races.standings import opening_progress

_CONTESTS_OF_EACH_KIND = 3
_OWN_GAMES_CONSIDERED = 50
_BEST_KEPT_SECONDS = 600


class Ghost(Schema):
    id: str = Field(description="The id of the game that it replays.")
    url: str
    player: str
    title: str
    cards_home: int
    seconds: float = Field(description="When the last of those cards went home.")


class GhostStep(Schema):
    seconds: float
    cards_home: int
    face_down: int
    rows_left: int


class GhostRun(Ghost):
    steps: list[GhostStep] = Field(description="From the deal to its last action, at its own pace.")


def find_ghost(game_id: str, viewer: User | None) -> Game:
    game = access.replayable_game(game_id, viewer)
    if not game.is_finished:
        raise Conflict("Only a finished game has a ghost.")
    return game


def ghost_url(game_id: str) -> str:
    return f"/races/ghost/{game_id}"


def describe_ghost(game: Game) -> Ghost:
    return Ghost(
        id=game.pk,
        url=ghost_url(game.pk),
        player=game.player.username,
        title=str(game),
        cards_home=game.cards_home,
        seconds=game.score_ms / 1000,
    )


def describe_run(game: Game) -> GhostRun:
    log = game.actions.order_by("seq").values_list(
        "cards_home", "face_down", "rows_left", "elapsed_ms"
    )
    steps = [
        GhostStep(seconds=ms / 1000, cards_home=home, face_down=down, rows_left=rows)
        for home, down, rows, ms in (opening_progress(), *log)
    ]
    return GhostRun(**describe_ghost(game).model_dump(), steps=steps)


def race_ghost(ghost: Game, player: User) -> Game:
    allow_new_game(player)
    game_id, opens_at = new_id(), timezone.now() + COUNTDOWN
    return Game.objects.create(
        id=game_id,
        player=player,
        deal=ghost.deal,
        opens_at=opens_at,
        started_at=opens_at,
        page=f"{ghost_url(ghost.pk)}/{game_id}",
    )


def verdict(game: Game, ghost: Ghost) -> str:
    """Of a finished game, by the order of a race."""
    mine, its = ranks_of(
        [(game.cards_home, game.score_ms), (ghost.cards_home, round(ghost.seconds * 1000))]
    )
    if mine == its:
        return "A dead heat"
    return "You beat the ghost" if mine < its else "The ghost wins"


def suggested_ghosts(viewer: User | None) -> list[Ghost]:
    """The best game of each recent daily or listed race, and the viewer's own best of late."""
    sealed = Deal.objects.exclude(sealed_at=None).values_list("pk", flat=True)
    dailies = sealed.filter(challenge__isnull=False).order_by("-challenge__day")
    races = sealed.filter(race__listed=True).order_by("-race__deal")
    game_ids = [
        _best_on(deal_id) for kind in (dailies, races) for deal_id in kind[:_CONTESTS_OF_EACH_KIND]
    ]
    if viewer is not None:
        recent = viewer.games.filter(mode=Mode.PRACTICE, imported=False).order_by("-created_at")
        game_ids.append(_best(Game.objects.filter(pk__in=recent[:_OWN_GAMES_CONSIDERED])))
    found = _honest(Game.objects.select_related("player", "deal")).in_bulk(game_ids)
    return [describe_ghost(found[game_id]) for game_id in game_ids if game_id in found]


def _best_on(deal_id: int) -> str:
    """Cached, since a busy daily has a great many games and a sealed one never changes."""
    contest = Game.objects.filter(deal=deal_id).exclude(mode=Mode.PRACTICE)
    return cache.get_or_set(f"ghost:{deal_id}", lambda: _best(contest), _BEST_KEPT_SECONDS) or ""


def _best(games: QuerySet[Game]) -> str:
    scored = _honest(games).filter(cards_home__gt=0)
    return scored.order_by("-cards_home", "score_ms").values_list("pk", flat=True).first() or ""


def _honest(games: QuerySet[Game]) -> QuerySet[Game]:
    """Without a banned player's, or a result that staff have struck."""
    return games.filter(player__is_active=True).exclude(daily_attempt__struck=True)
