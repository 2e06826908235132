"""An HTTP client that costs far less than the server does, since they share the machine."""

import asyncio
import gzip
import secrets
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "x" * 32


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


class Browser:
    """One connection, kept open. A body is read by its length, or thrown away as it comes."""

    def __init__(self, port, session_key=None, **headers):
        cookies = f"rouge_noir_csrf={CSRF}; rouge_noir_browser={secrets.token_hex(16)}"
        self.headers = {
            "Host": f"127.0.0.1:{port}",
            "Accept-Encoding": "gzip, br",
            "Cookie": cookies + (f"; rouge_noir_session={session_key}" if session_key else ""),
            "X-CSRFToken": CSRF,
            **headers,
        }
        self.port, self.received, self._writer = port, 0, None

    async def get(self, path, expect=200):
        return await self._ask("GET", path, "", expect)

    async def post(self, path, expect=302, **form):
        return await self._ask("POST", path, urlencode(form), expect)

    def close(self):
        if self._writer is not None:
            self._writer.close()
        self._writer = None

    async def _ask(self, method, path, body, expect):
        if self._writer is None or self._reader.at_eof():
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        headers = self.headers | (form if method == "POST" else {})
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        first, *rest = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        told = {name.lower(): value for name, value in (line.split(": ", 1) for line in rest)}
        content = await self._reader.readexactly(int(told.get("content-length", 0)))
        self.received += len(content)
        while "transfer-encoding" in told:
            size = int(await self._reader.readline(), 16)
            self.received += len(await self._reader.readexactly(size + 2)) - 2
            if not size:
                break
        answer = Answer(int(first.split()[1]), told, content)
        assert expect in (None, answer.status), (path, answer.status)
        return answer
