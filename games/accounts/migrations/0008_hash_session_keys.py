import base64
import hashlib
import json
import zlib
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils.crypto import salted_hmac

_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def converted_sessions(cursor: Any) -> list[tuple[str, str, str]]:
    """The new key, the new data and the old key of each session that is still in Django's form.

    A backup from before this migration is converted too, so it must work on any earlier schema.
    """
    cursor.execute(
        "SELECT session_key, session_data FROM django_session"
        " WHERE substr(session_data, 1, 1) != '{'"
    )
    sessions = {key: _decoded(signed) for key, signed in cursor.fetchall()}
    if not sessions:
        return []
    cursor.execute("SELECT * FROM accounts_user")
    columns = [column[0] for column in cursor.description]
    users = {
        str(user["id"]): user for user in (dict(zip(columns, row, strict=True)) for row in cursor)
    }
    for session in sessions.values():
        user = users.get(session.get("_auth_user_id", ""))
        if user and _is_current(session, user):
            session["_auth_user_hash"] = _sha256(user["password"])
    return [(_sha256(key)[:40], json.dumps(session), key) for key, session in sessions.items()]


def _decoded(signed: str) -> dict[str, Any]:
    """The signature is not checked, since a backup may come without its secret key."""
    payload = signed.partition(":")[0]
    try:
        data = base64.urlsafe_b64decode(payload.removeprefix(".") + "==")
        return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))
    except (ValueError, zlib.error):
        return {}


def _is_current(session: dict[str, Any], user: dict[str, Any]) -> bool:
    """Only the secret key shows that no new password has ended it. A guest never had one."""
    expected = salted_hmac(_SALT, user["password"], algorithm="sha256").hexdigest()
    return user.get("kind") == "guest" or session.get("_auth_user_hash") == expected


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def hash_session_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    with editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE django_session SET session_key = %s, session_data = %s WHERE session_key = %s",
            converted_sessions(cursor),
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_tell_i_from_l"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(hash_session_keys, migrations.RunPython.noop)]
