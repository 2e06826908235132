from typing import Any

from games.accounts.models import User
from games.accounts.player_data import PlayerData, register
from games.coach.models import JudgedGame


@register
class CoachData(PlayerData):
    def export(self, player: User) -> dict[str, Any]:
        judged = JudgedGame.objects.filter(game__player=player).exclude(play=None)
        rows = judged.order_by("game__created_at").values("game", "luck", "play", "mistakes")
        return {"judged_games": list(rows)}

    def erase(self, player: User) -> None:
        JudgedGame.objects.filter(game__player=player).delete()
