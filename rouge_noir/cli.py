"""The `rouge-noir` command: Django's commands, with plain messages for a host's mistakes."""

import gc
import importlib
import os
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def version() -> str:
    """A checkout may not be installed, or may have been updated since."""
    project = Path(__file__).parent.parent / "pyproject.toml"
    if project.is_file():
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])
    return metadata.version("rouge-et-noir")


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        sys.stdout.write(f"Rouge et Noir {version()}\n")
        return
    gc.set_threshold(20_000)  # starting makes many objects, and next to no garbage
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
    try:
        # Django would hide a settings error behind "Unknown command".
        importlib.import_module(settings_module)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Configuration error: {error}")
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
