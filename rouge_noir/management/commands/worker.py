import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.core import workers
from games.core.schema import ensure_migrated


class Command(BaseCommand):
    help = "Run the solver's processes, for a site whose web processes use `serve --no-workers`."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--child", help=SUPPRESS)

    def handle(self, *args: Any, child: str | None, **options: Any) -> None:
        if child:
            workers.run_as_child(child)
            return
        ensure_migrated()
        stopping = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: stopping.set())
        supervisor = workers.Supervisor()
        supervisor.start()
        try:
            while not stopping.wait(1):
                pass
        finally:
            supervisor.stop()
