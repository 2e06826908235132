"""Django's sessions in the database, read with a prepared query, as every request reads one."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.core.prepared import first, prepared


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


# Django signs a session with the name of this class.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = first(_unexpired(self.session_key, timezone.now()))
        if session is None:
            self._session_key = None
        return session
