import contextlib
import logging
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from games.core import services
from games.core.http import network
from games.core.jobs.scheduler import chore
from games.core.jobs.supervisor import Supervisor
from rouge_noir.hosting.data_folder import tell_host
from rouge_noir.hosting.preflight import check_before_serving, site_in_use

logger = logging.getLogger(__name__)


def _port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port; use a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrate the database, then serve pages, static files and sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, help="default 8000; 0 for any")
        parser.add_argument(
            "--host", default="127.0.0.1", help="default loopback; 0.0.0.0 for the whole network"
        )
        parser.add_argument(
            "--no-workers",
            action="store_true",
            help="start no solver processes, because `worker` runs elsewhere",
        )

    def handle(self, *args: Any, host: str, port: int, no_workers: bool, **options: Any) -> None:
        check_before_serving(host)
        with site_in_use():
            if connection.vendor != "sqlite":
                tell_host("On PostgreSQL, backups are your job: see docs/operations.md.")
            self._serve(host, port, no_workers)

    def _serve(self, host: str, port: int, no_workers: bool) -> None:
        _allow_many_sockets()
        # Imported late: one installs Twisted's reactor, the other compresses the static files.
        from rouge_noir.asgi import application
        from rouge_noir.server.daphne import Server

        supervisor = Supervisor()

        def on_ready(bound_port: int) -> None:
            if not no_workers:
                supervisor.start(services.is_in_use)
                chore(every=1)(supervisor.look)
            network.listening_on(host, bound_port)
            self._say(f"Rouge et Noir is at {where_to_find_it(host, bound_port)}")
            self._say("Press Ctrl+C to stop.")

        server = Server(application, "127.0.0.1" if host == "localhost" else host, port, on_ready)
        try:
            server.run()
        finally:
            supervisor.stop()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another --port or --host.")
        self._say("Stopped. Every acknowledged move is saved.")

    def _say(self, message: str) -> None:
        if settings.LOG_FORMAT == "json":
            logger.info(message)
        else:
            self.stdout.write(message)
            self.stdout.flush()


def where_to_find_it(host: str, port: int) -> str:
    if settings.SITE_URL:
        return f"{settings.SITE_URL}/ (listening on {host}, port {port})"
    if host not in network.EVERY_INTERFACE:
        return f"{network.origin(host, port)}/"
    if not (origins := network.network_origins(host, port)):
        return f"http://127.0.0.1:{port}/ (this machine seems to be on no network)"
    first, *others = (f"{origin}/" for origin in origins)
    return f"{first} (also {' and '.join(others)})" if others else first


def _allow_many_sockets() -> None:
    """Each player is an open file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
