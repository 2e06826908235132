"""Deleting games and accounts. Ranked games stay, under no name, as others' places rest on them."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_lazy as _

from games.accounts.erasure import anonymise, erase_admin_log
from games.accounts.models import User
from games.clubs import own_data as clubs
from games.coach.forgetting import forget_games
from games.coach.judged_games import erase_judged_games
from games.contests.contest import all_contests
from games.core.errors import Forbidden
from games.core.hub import hub
from games.fair_play.own_data import erase_fair_play
from games.moderation import own_data as moderation
from games.play import log
from games.play.models import Action, Game
from games.play.state import RESIGN
from games.play.submitting import end_game
from games.play.writer import writer
from games.puzzles import own_data as puzzles

_GAMES_AT_ONCE = 50
_ACTIONS_AT_ONCE = 3000


def delete_practice_game(game: Game) -> None:
    if game.ranked:
        raise Forbidden(_("Only a practice game can be deleted: others’ places rest on this one."))
    _delete(Game.objects.filter(pk=game.pk))


def delete_account(player: User) -> None:
    """Asking twice at once, or again after it was cut short, does no harm."""
    erase_admin_log(player)
    _leave_everything(player)
    practice = Game.objects.filter(player=player, ranked=False)
    for some in _in_batches(practice):
        _delete(Game.objects.filter(pk__in=some))
    erasers = (erase_fair_play, erase_judged_games, moderation.erase, puzzles.erase)
    for erase in erasers:
        with writer.paused(), transaction.atomic():
            erase(player)
    # The account goes last, with anything that it has done meanwhile.
    with writer.paused(), transaction.atomic():
        try:
            User.objects.lock_to_act(player)
        except Forbidden:
            return
        _leave_everything(player)
        _delete(practice)
        for erase in erasers:
            erase(player)
        anonymise(player)


def _leave_everything(player: User) -> None:
    for contest in all_contests():
        contest.withdraw(player)
    clubs.erase(player)
    in_play = Game.objects.filter(player=player, ranked=True, finished_at=None)
    for game_id in in_play.values_list("pk", flat=True):
        end_game(game_id, RESIGN)


def _in_batches(games: QuerySet[Game]) -> Iterator[list[str]]:
    """Small ones: on SQLite, everyone's moves wait while a batch is deleted."""
    newest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    batch, actions = [], 0
    for game_id, seq in games.order_by("pk").values_list("pk", Subquery(newest)):
        batch.append(game_id)
        actions += seq or 0
        if len(batch) == _GAMES_AT_ONCE or actions >= _ACTIONS_AT_ONCE:
            yield batch
            batch, actions = [], 0


def _delete(games: QuerySet[Game]) -> None:
    followed = list(games.values_list("pk", "finished_at", "topic"))
    forget_games(games)
    with writer.paused():
        games.delete()
    log.terms_changed(game_id for game_id, finished_at, _topic in followed if finished_at is None)
    for topic in {topic for *_others, topic in followed if topic}:
        hub.publish_on_commit(topic)
