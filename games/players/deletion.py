"""Deleting an account. Its dailies and races stay, under no name, as others' ranks rest on them."""

from django.db import transaction

from games.accounts.erasure import anonymise, erase_admin_log
from games.accounts.models import User
from games.play import log
from games.play.models import Game, Mode
from games.play.state import RESIGN
from games.races.careers import leave_every_race


def delete_account(player: User) -> None:
    erase_admin_log(player)
    leave_every_race(player)
    games = Game.objects.filter(player=player)
    for game in games.filter(mode=Mode.DAILY, finished_at=None):
        log.end_game(game, RESIGN)
    with transaction.atomic():
        practice = games.filter(mode=Mode.PRACTICE)
        log.terms_changed(practice.filter(finished_at=None).values_list("pk", flat=True))
        practice.delete()
        anonymise(player)
