import time
from importlib import import_module

from django.conf import settings
from django.db import connection

from games.core.background import chore
from games.core.database import fetch_one
from games.core.models import Counter


@chore(every=0.5)
def checkpoint_sqlite() -> None:
    if connection.vendor == "sqlite":
        fetch_one("PRAGMA wal_checkpoint(PASSIVE)")


@chore(every=3600)
def forget_what_has_expired() -> None:
    Counter.objects.filter(expires__lt=time.time()).delete()
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()
