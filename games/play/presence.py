"""Who is connected to a contest, over all processes. Its topic is told of each coming and going."""

from games.core.census import census
from games.core.hub import hub
from games.core.sockets import Socket


def attend(socket: Socket, topic: str, who: int | str) -> None:
    """Count `who`, a player's id or the name of a crowd, for as long as the socket is open."""
    leave = census.enter(f"{topic}:{who}")
    hub.publish(topic)

    def depart() -> None:
        leave()
        hub.publish(topic)

    socket.on_close(depart)


def attendance(topic: str, who: int | str) -> int:
    return census.count(f"{topic}:{who}")
