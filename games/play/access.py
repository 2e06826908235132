"""Who may read a game. Every page and route goes through here."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.core.db.prepared import prepared
from games.core.errors import Forbidden, NotFound
from games.core.ids import could_be_id
from games.play.models import Game

_NO_GAME = _("There is no such game.")


def own_game(game_id: str, player: User | None) -> Game:
    game = _find(game_id)
    if player is None or game.player_id != player.pk:
        raise Forbidden(_("This game is another player's."))
    return game


def visible_game(game_id: str, viewer: User | None) -> Game:
    """The viewer's own, or anyone's once it is finished and sealed. A ban hides it."""
    game = _find(game_id)
    if viewer is not None and game.player_id == viewer.pk:
        return game
    if not (game.player.is_active or (viewer and viewer.is_staff)):
        raise NotFound(_NO_GAME)
    if not game.is_finished:
        raise Forbidden(_("This game is still in play, so only its player can see it."))
    return require_sealed(game)


def replayable_game(game_id: str, viewer: User | None) -> Game:
    """One whose every card the viewer may know."""
    return require_sealed(visible_game(game_id, viewer))


def coachable_game(game_id: str, viewer: User | None) -> Game:
    game = replayable_game(game_id, viewer)
    if not (game.coach_allowed or game.is_finished):
        raise Forbidden(_("The coach stays silent until this game is over."))
    return game


def reviewable_game(game_id: str, viewer: User | None) -> Game:
    """A coachable game, or the viewer's own with an early review: its deck is still secret."""
    game = visible_game(game_id, viewer)
    return game if game.has_early_review else coachable_game(game_id, viewer)


def require_sealed(game: Game) -> Game:
    if not game.is_sealed:
        raise Forbidden(_("This deal stays secret until nobody can move in its contest any more."))
    return game


@prepared
def games_by_id(game_ids: list[str]) -> QuerySet[Game]:
    """Read games with their deals and players. The caller decides who may see them."""
    return Game.objects.select_related("deal", "player").filter(pk__in=game_ids)


def _find(game_id: str) -> Game:
    if not (could_be_id(game_id) and (found := games_by_id([game_id]))):
        raise NotFound(_NO_GAME)
    return found[0]
