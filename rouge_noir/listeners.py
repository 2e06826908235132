"""The notices that a web process listens for as long as it runs."""

from games.accounts import mail
from games.accounts import sockets as account_sockets
from games.accounts.signals import RECHECK
from games.computers import driver, leases
from games.core.hub import RESYNC, Listener, hub
from games.play import action_rate, live_games

LISTENERS: list[tuple[str, Listener]] = [
    (RECHECK, account_sockets.recheck),
    (RESYNC, account_sockets.recheck),
    (RESYNC, live_games.resync),
    (RESYNC, action_rate.forget_the_rested),
    (mail.OUTCOME, mail.note_outcome),
    (leases.PLANNED, driver.take_up_games),
]


def subscribe_listeners() -> None:
    for topic, listener in LISTENERS:
        hub.subscribe(topic, listener)
