"""A player's made-up days: downloaded, handed over or erased. `Daily` sees to their attempts."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.core.text.words import Text, filled
from games.play.modes import PRACTICE
from games.play.state import RESIGN
from games.play.submitting import end_game

_ENDED = _("Your attempt at “%(title)s” now counts as it stands, since you practised that deal.")


@register
class MakeUps(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        made = player.make_ups.order_by("challenge").values_list("challenge", "game")
        return {"make_ups": [{"day": day, "game": game} for day, game in made]}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Where both have made up a day, the guest's game comes along as plain practice."""
        guest.make_ups.exclude(challenge__make_ups__player=account).update(player=account)
        account.games.filter(make_up__player=guest, mode=PRACTICE).update(page="")
        seen = account.games.filter(daily_attempt__challenge__make_ups__player=account)
        return [filled(_ENDED, title=str(game)) for game in seen if end_game(game.pk, RESIGN)]

    def erase(self, player: User) -> None:
        player.make_ups.all().delete()
