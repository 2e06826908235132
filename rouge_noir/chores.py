import threading
from datetime import timedelta

from django.db import connection

from games.core.background import Task, chore
from rouge_noir.hosting import backups, rotation
from rouge_noir.hosting.data_folder import Locked, locked
from rouge_noir.hosting.rotation import Kind


def _is_due() -> bool:
    return rotation.is_automatic() and not rotation.has_one_within(timedelta(days=1), Kind.DAILY)


def back_up_daily() -> None:
    try:
        with locked("daily-backup", wait=False):
            if _is_due():
                backups.save(Kind.DAILY)
    except Locked:
        pass  # another process is making it
    finally:
        connection.close()


_backing_up = Task(back_up_daily, every=600)


@chore(every=_backing_up.every, when=_is_due)
def start_daily_backup() -> None:
    """On a thread of its own, so that neither the other chores nor a stop wait for it."""
    threading.Thread(target=_backing_up.attempt, name="backup", daemon=True).start()
