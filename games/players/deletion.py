"""Deleting games and accounts. Ranked games stay, under no name, as others' places rest on them."""

from django.db import transaction
from django.db.models import QuerySet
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
from games.play.models import Game
from games.play.state import RESIGN
from games.play.submitting import end_game
from games.puzzles import own_data as puzzles


def delete_practice_game(game: Game) -> None:
    if game.ranked:
        raise Forbidden(_("Only a practice game can be deleted: others’ places rest on this one."))
    _delete(Game.objects.filter(pk=game.pk))


def delete_account(player: User) -> None:
    erase_admin_log(player)
    for contest in all_contests():
        contest.withdraw(player)
    clubs.erase(player)
    games = Game.objects.filter(player=player)
    for game_id in games.filter(ranked=True, finished_at=None).values_list("pk", flat=True):
        end_game(game_id, RESIGN)
    with transaction.atomic():
        _delete(games.filter(ranked=False))
        erase_fair_play(player)
        erase_judged_games(player)
        moderation.erase(player)
        puzzles.erase(player)
        anonymise(player)


@transaction.atomic
def _delete(games: QuerySet[Game]) -> None:
    log.terms_changed(games.filter(finished_at=None).values_list("pk", flat=True))
    for topic in games.exclude(topic="").values_list("topic", flat=True):
        hub.publish_on_commit(topic)
    forget_games(games)
    games.delete()
