"""Django's sessions in the database, stored so that a backup is safe to move and to lose.

A row has only a hash of its cookie, so whoever reads it cannot sign in. Its data is not signed with
the secret key, so it still works on a machine that has another.
"""

import hashlib
import json
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.base_session import AbstractBaseSession
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.core.db.prepared import first, prepared

_COLUMN_LENGTH = 40


def stored_key(cookie: str | None) -> str:
    """A cookie is 165 random bits, so a fast hash is enough."""
    return hashlib.sha256((cookie or "").encode()).hexdigest()[:_COLUMN_LENGTH]


@prepared
def _unexpired(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


class SessionStore(db.SessionStore):
    # Django's own would query by the cookie itself. These call the methods below.
    aload, aexists, acreate = SessionBase.aload, SessionBase.aexists, SessionBase.acreate
    asave, adelete = SessionBase.asave, SessionBase.adelete

    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        try:
            return dict(json.loads(session_data))
        except ValueError:
            return {}

    def load(self) -> dict[str, Any]:
        if session := first(_unexpired(stored_key(self.session_key), timezone.now())):
            return self.decode(session.session_data)
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        session.session_key = stored_key(session.session_key)
        return session

    def delete(self, session_key: str | None = None) -> None:
        if cookie := session_key or self.session_key:
            super().delete(stored_key(cookie))
