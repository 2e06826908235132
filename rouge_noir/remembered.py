"""Static files from memory. Reading one through a thread costs five times as much as sending it."""

from games.core.realtime.asgi_types import Application, Message, Receive, Scope, Send

_MOST_BYTES = 8 * 1024 * 1024
_LARGEST_FILE = 256 * 1024
_CONDITIONAL = (b"if-", b"range")


def remembering(files: Application, prefix: str) -> Application:
    """Repeats `files`' answers for addresses under `prefix`, which never change."""
    answers: dict[tuple[str, bytes], tuple[Message, bytes]] = {}
    room = _MOST_BYTES

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal room
        is_a_file = scope["method"] == "GET" and scope["path"].startswith(prefix)
        if not is_a_file or any(name.startswith(_CONDITIONAL) for name, _ in scope["headers"]):
            return await files(scope, receive, send)
        key = scope["path"], dict(scope["headers"]).get(b"accept-encoding", b"")
        if key in answers:
            start, body = answers[key]
            await send(start)
            return await send({"type": "http.response.body", "body": body})
        sent: list[Message] = []

        async def send_and_note(message: Message) -> None:
            sent.append(message)
            await send(message)

        await files(scope, receive, send_and_note)
        if len(sent) > 1 and sent[0]["status"] == 200 and not sent[-1].get("more_body"):
            body = b"".join(message.get("body", b"") for message in sent[1:])
            size = len(body) + len(key[1]) + 1024  # with its headers
            if size <= min(room, _LARGEST_FILE) and key not in answers:
                answers[key], room = (sent[0], body), room - size
        return None

    return application
