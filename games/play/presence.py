"""Who is connected to a contest, over all processes. Its topic is told of each coming and going."""

from collections.abc import Callable
from datetime import UTC, datetime

from games.core.realtime.hub import hub
from games.core.realtime.socket_counts import socket_counts


def attend(topic: str, who: int | str) -> Callable[[], None]:
    """Count `who`, a player's id or the name of a crowd. Returns the way to leave."""
    leave = socket_counts.enter(f"{topic}:{who}")
    hub.publish(topic)

    def depart() -> None:
        leave()
        hub.publish(topic)

    return depart


def attendance(topic: str, who: int | str) -> int:
    return socket_counts.count(f"{topic}:{who}")


def last_attended(topic: str, who: int | str) -> datetime:
    """When they left, if that was in the last minutes, and otherwise long ago."""
    return datetime.fromtimestamp(socket_counts.left_at(f"{topic}:{who}"), UTC)
