"""Racing a finished game. It is practice from that game's start, against a real clock."""

from collections.abc import Sequence

from django.conf import settings
from django.core.cache import caches
from django.db import transaction
from django.db.models import Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.contests.contest import Contest, all_contests, contest_named
from games.contests.models import COUNTDOWN
from games.contests.outlook import FITTED
from games.contests.ranking import places_of
from games.contests.schemas import Summary
from games.core.errors import Conflict, NotFound
from games.core.ids import new_id
from games.play import access
from games.play.kinds import Among, PlayerKind, results_among
from games.play.models import Clock, Game, Source
from games.play.modes import Place
from games.play.practice import allow_new_game
from games.play.progress import starting_progress
from games.races.models import RACE

GHOST = "ghost"
_CONTESTS_OF_EACH_KIND = 3
_OWN_GAMES_CONSIDERED = 50
_BEST_FIRST = ("-cards_home", "score_ms")


class Ghost(Summary):
    id: str = Field(description="The id of the game that it replays.")
    url: str
    player: str
    kind: PlayerKind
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
    weights: dict[str, float] = Field(
        description="For a lane's progress: what a `turn` and a `row` are worth, in cards home."
    )


def find_ghost(game_id: str, viewer: User | None) -> Game:
    game = access.replayable_game(game_id, viewer)
    if not game.is_finished:
        raise Conflict(_("Only a finished game has a ghost."))
    if game.struck or game.held:
        raise NotFound(_("A result that is struck or held has no ghost."))
    return game


def describe_ghost(game: Game) -> Ghost:
    url, name = reverse("ghost", args=[game.pk]), game.player.username
    return Ghost.of(game, url=url, player=name, title=str(game), seconds=game.score_ms / 1000)


def describe_run(game: Game) -> GhostRun:
    log = game.actions.order_by("seq").values_list(
        "cards_home", "face_down", "rows_left", "elapsed_ms"
    )
    steps = [
        GhostStep(seconds=ms / 1000, cards_home=home, face_down=down, rows_left=rows)
        for home, down, rows, ms in ((*starting_progress(game)[:3], 0), *log)
    ]
    return GhostRun.of(describe_ghost(game), steps=steps, weights=FITTED._asdict())


class GhostRaces(Contest):
    """Its key is the id of the ghost's game."""

    name = GHOST
    terms = {"ranked": False, "clock": Clock.REAL}

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        over = [game for game in games if game.is_finished]
        ghosts = Game.objects.in_bulk([game.contest for game in over])
        return {
            game.pk: places_of([game, ghosts[game.contest]], self.order, final=True)[0]
            for game in over
            if game.contest in ghosts
        }


@transaction.atomic
def race_ghost(ghost: Game, player: User) -> Game:
    """Asking again during the countdown gives the same game, so a double click makes one."""
    User.objects.lock_to_act(player)
    races, now = contest_named(GHOST), timezone.now()
    if waiting := races.games(ghost.pk).filter(player=player, opens_at__gt=now).first():
        return waiting
    allow_new_game(player)
    assert ghost.deal is not None
    game_id = new_id()
    return races.enter(
        player,
        ghost.pk,
        id=game_id,
        deal=ghost.deal,
        prefix=ghost.prefix,
        source=ghost.deal.source_from(ghost.prefix),
        opens_at=now + COUNTDOWN,
        started_at=now + COUNTDOWN,
        page=reverse("ghost-race", args=[ghost.pk, game_id]),
    )


def suggested_ghosts(viewer: User | None) -> list[Ghost]:
    """List the best game of each recent public contest, and the viewer's own best of late."""
    best_games = caches["ghosts"]
    cached, wanted = best_games.get_many(settings.CONTESTS), Q()
    for each in all_contests():
        wanted |= Q(pk__in=cached[each.name] if each.name in cached else _best_of_recent(each))
    if viewer is not None:
        own = viewer.games.filter(ranked=False, source=Source.HERE).order_by("-created_at")
        own = own.exclude(deal__seed__gt="", deal__sealed_at=None)
        recent = _honest(Game.objects.filter(pk__in=own[:_OWN_GAMES_CONSIDERED]))
        wanted |= Q(pk__in=recent.order_by(*_BEST_FIRST)[:1])
    found = _honest(Game.objects.filter(wanted)).select_related("player", "deal")
    games = list(found.order_by("-ranked", "mode", "-opens_at"))
    # A race is small, and is suggested as soon as it ends.
    for mode in settings.CONTESTS.keys() - {RACE, *cached}:
        best_games.set(mode, [game.pk for game in games if game.ranked and game.mode == mode])
    return [describe_ghost(game) for game in games]


def _best_of_recent(contest: Contest) -> QuerySet[Game]:
    keys = contest.recent_public(_CONTESTS_OF_EACH_KIND)
    games = _honest(Game.objects.filter(mode=contest.name, contest__in=keys))
    place = Window(RowNumber(), partition_by="contest", order_by=_BEST_FIRST)
    return games.alias(place=place).filter(place=1)


def _honest(games: QuerySet[Game]) -> QuerySet[Game]:
    """Keep people's results that count and have a card home, unless their player is banned."""
    games = games.filter(cards_home__gt=0).exclude(player__kind=AccountKind.COMPUTER)
    return games.filter(results_among(Among.PEOPLE), player__is_active=True)
