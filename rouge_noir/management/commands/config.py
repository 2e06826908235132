import re
import sysconfig
from argparse import ArgumentParser, ArgumentTypeError
from importlib import resources
from typing import Any
from urllib.parse import urlsplit

from django.core.management.base import BaseCommand

_FILES = {"systemd": "rouge-noir.service", "caddy": "Caddyfile", "nginx": "nginx.conf"}


def _host_name(typed: str) -> str:
    """It may be typed as a whole address, or in its own alphabet."""
    parts = urlsplit(typed.strip() if "//" in typed else f"https://{typed.strip()}")
    name = parts.netloc.lower().encode("idna").decode()
    if parts.scheme != "https" or parts.path.strip("/") or not re.fullmatch(r"[a-z\d.-]+", name):
        raise ArgumentTypeError(f"{typed!r} is not an https site's name, such as cards.example.org")
    return name


class Command(BaseCommand):
    help = "Print a file for a small public site: its systemd unit, or its proxy's settings."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("program", choices=_FILES, type=str.lower)
        parser.add_argument("name", type=_host_name, help="the site's, such as cards.example.org")

    def handle(self, *args: Any, program: str, name: str, **options: Any) -> None:
        file = resources.files("rouge_noir.hosting") / "files" / _FILES[program]
        text = file.read_text(encoding="utf-8").replace("example.org", name)
        self.stdout.write(text.replace("/opt/rouge-noir/bin", sysconfig.get_path("scripts")))
