import time
from importlib import import_module

from django.conf import settings

from games.core.db.wal import checkpoint, log_has_changed
from games.core.jobs.scheduler import chore
from games.core.models import Counter

chore(every=0.5, when=log_has_changed)(checkpoint)


@chore(every=3600)
def forget_what_has_expired() -> None:
    Counter.objects.filter(expires__lt=time.time()).delete()
    import_module(settings.SESSION_ENGINE).SessionStore.clear_expired()
