"""Starting and stopping what runs beside the sockets in a web process."""

import asyncio
import gc
import itertools
import sys
import threading
import time

from django.conf import settings
from django.db import connection
from django.utils.module_loading import autodiscover_modules

from games.core.jobs import uptime
from games.core.jobs.scheduler import run_chores, run_first_chores
from games.core.memory import give_back_memory
from games.core.realtime.hub import RESYNC, hub
from games.core.realtime.socket_counts import socket_counts
from games.core.realtime.sockets import Close, open_sockets

_GRACE_SECONDS = 5
_TICK_SECONDS = 2
_TICKS_BETWEEN_RESYNCS = 30
_stopping = threading.Event()
_chores = threading.Thread(target=run_chores, args=(_stopping,), name="chores", daemon=True)
_visited_at = time.monotonic()


def start() -> None:
    """Call it on the event loop. Only the first call does anything."""
    if _chores.ident is None:
        if connection.vendor == "postgresql":
            # Imported late, to spare a site on SQLite the driver's memory.
            from games.core.db import watchdog

            watchdog.start()
        autodiscover_modules("chores")
        run_first_chores()
        _tune_interpreter()
        uptime.start()
        hub.start()
        hub.spawn(_keep_time())
        _chores.start()


def _tune_interpreter() -> None:
    # A full collection pauses a busy process for hundreds of ms, so make those rare; the
    # others cost as much as has been replaced since the last, so keep them frequent.
    gc.collect()
    gc.freeze()
    give_back_memory()
    gc.set_threshold(1000, 2, 100)
    # A move changes threads several times, and each time may wait this long for a page.
    sys.setswitchinterval(0.001)


def note_visit() -> None:
    global _visited_at
    _visited_at = time.monotonic()


def is_in_use() -> bool:
    return bool(open_sockets) or time.monotonic() - _visited_at < 60 * settings.WARM_MINUTES


async def _keep_time() -> None:
    for tick in itertools.count(1):
        await asyncio.sleep(_TICK_SECONDS)
        socket_counts.tick()
        # Catches what no notice reported, such as a password set by a command without Redis.
        if tick % _TICKS_BETWEEN_RESYNCS == 0:
            hub.deliver(RESYNC, None)
            if not open_sockets:
                give_back_memory()


async def stop() -> None:
    """Close each socket once the action that it is working on has been answered."""
    _stopping.set()
    loop = asyncio.get_running_loop()
    deadline = loop.time() + _GRACE_SECONDS
    while waiting := [socket for socket in open_sockets if not socket.is_closed]:
        for socket in waiting:
            if not socket.is_busy or loop.time() > deadline:
                await socket.close(Close.RESTARTING)
        await asyncio.sleep(0.01)
    await hub.stop()
