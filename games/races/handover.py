"""When a guest signs in to an account, their seats and rooms follow their games."""

from games.accounts.models import User
from games.races.models import Race, Removal, Seat


def hand_over_seats(guest: User, player: User) -> None:
    """Call it once the games have moved. In a race where both sat, the guest's seat stays."""
    Seat.objects.filter(player=guest, game__player=player).update(player=player)
    Race.objects.filter(host=guest).update(host=player)
    own = Removal.objects.filter(player=player).values("race")
    Removal.objects.filter(player=guest).exclude(race__in=own).update(player=player)
