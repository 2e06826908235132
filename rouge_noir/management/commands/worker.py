import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.core.db.wal import checkpoint, log_has_changed
from games.core.jobs import workers
from games.core.jobs.scheduler import Task
from games.core.jobs.supervisor import Supervisor
from games.play import pool
from rouge_noir.hosting.preflight import site_in_use

_LOOK_SECONDS = 0.5


class Command(BaseCommand):
    help = "Run the worker, for a site whose web processes use `serve --no-workers`."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="start nothing; fail unless a deal is ready"
        )
        parser.add_argument("--child", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, child: bool, check: bool, **options: Any) -> None:
        if child:
            workers.work(workers.all_queues())
        elif not check:
            with site_in_use():
                self._supervise()
        elif not pool.secret_deals().exists():
            raise CommandError("No proved deal is ready. Is a worker running?")

    def _supervise(self) -> None:
        stopping = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: stopping.set())
        supervisor = Supervisor()
        # With no web process running, nothing else would keep SQLite's log short.
        looks, checkpoints = Task(supervisor.look, every=0), Task(checkpoint, every=0)
        try:
            while not stopping.is_set():
                looks.attempt()
                if log_has_changed():
                    checkpoints.attempt()
                stopping.wait(_LOOK_SECONDS)
        finally:
            supervisor.stop()
