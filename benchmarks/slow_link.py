"""A loopback relay that delays every byte, on sockets too, and counts what comes back."""

import asyncio
import contextlib
import threading


class SlowLink:
    def __init__(self, port, round_trip_seconds):
        self.received = 0
        self._port, self._delay = port, round_trip_seconds / 2
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, loop).result()
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def _relay(self, from_browser, to_browser):
        with contextlib.suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._carry(from_browser, to_server, counted=False),
                self._carry(from_server, to_browser, counted=True),
            )

    async def _carry(self, reader, writer, *, counted):
        def deliver(chunk):
            if not writer.is_closing():
                self.received += len(chunk) if counted else 0
                writer.write(chunk)

        loop = asyncio.get_running_loop()
        try:
            while chunk := await reader.read(65536):
                loop.call_later(self._delay, deliver, chunk)
        finally:
            loop.call_later(self._delay, writer.close)
