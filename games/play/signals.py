"""What `play` announces, so that it needs no knowledge of dailies or races."""

from django.dispatch import Signal

game_finished = Signal()
"""Sent once per game, with `game`, inside the transaction that commits its result."""

game_audited = Signal()
"""Sent with a `game` that replayed correctly. A receiver returns a list of what differs in its
own copy of the result, as sentences."""
