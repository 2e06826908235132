"""The `rouge-noir` command: Django's commands, with plain messages for a host's mistakes."""

import importlib
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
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
