import contextlib
from datetime import timedelta

from games.core.jobs.scheduler import chore
from rouge_noir.hosting import backups, rotation
from rouge_noir.hosting.data_folder import Locked, locked
from rouge_noir.hosting.rotation import Kind


def _is_due() -> bool:
    return rotation.is_automatic() and not rotation.has_one_within(timedelta(days=1), Kind.DAILY)


@chore(every=600, when=_is_due)
def back_up_daily() -> None:
    # If it is locked, another process is making the backup.
    with contextlib.suppress(Locked), locked("daily-backup", wait=False):
        if _is_due():
            backups.save(Kind.DAILY)
