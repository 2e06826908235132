"""Who is connected to a contest, over all processes. Its topic is told of each coming and going."""

from collections.abc import Callable

from games.core.census import census
from games.core.hub import hub


def attend(topic: str, who: int | str) -> Callable[[], None]:
    """Count `who`, a player's id or the name of a crowd. Returns the way to leave."""
    leave = census.enter(f"{topic}:{who}")
    hub.publish(topic)

    def depart() -> None:
        leave()
        hub.publish(topic)

    return depart


def attendance(topic: str, who: int | str) -> int:
    return census.count(f"{topic}:{who}")
