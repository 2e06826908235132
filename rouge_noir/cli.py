"""The `rouge-noir` command: Django's commands, with plain messages for a host's mistakes."""

import gc
import importlib
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError
from django.db.backends.signals import connection_created

from rouge_noir.hosting.data_folder import name_data_folder
from rouge_noir.hosting.upgrades import how_to_restore, is_damage
from rouge_noir.version import version


def main() -> None:
    if "--version" in sys.argv or sys.argv[1:] == ["version"]:
        sys.stdout.write(f"Rouge et Noir {version()}\n")
        return
    gc.set_threshold(20_000)  # starting makes many objects, and next to no garbage
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rouge_noir.settings")
    try:
        # Django would hide a settings error behind "Unknown command".
        importlib.import_module(settings_module)
        if "--child" not in sys.argv:  # a worker's parent has named it
            connection_created.connect(lambda **_: name_data_folder(), weak=False)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"Configuration error: {error}")
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {error}")
    except DatabaseError as error:
        if not is_damage(error):
            raise
        sys.exit(f"The database is damaged: {error}. {how_to_restore()}")
    except KeyboardInterrupt:
        sys.exit(130)
