from games.accounts.guests import unused_guests
from games.core.background import chore, for_each
from games.players.guests import forget_guest

# Few enough not to hold up the other chores.
_AT_ONCE = 20


@chore(every=120)
def forget_unused_guests() -> None:
    for_each(unused_guests()[:_AT_ONCE], forget_guest)
