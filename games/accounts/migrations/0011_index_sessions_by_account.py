"""An account's devices are found in Django's own table of sessions, so no second list can drift."""

from typing import Any

from django.db import migrations

ACCOUNT_ID = {
    "sqlite": "IIF(json_valid(session_data), json_extract(session_data, '$._auth_user_id'), 0)",
    "postgresql": """substring(session_data FROM '"_auth_user_id" *: *"([0-9]+)"')""",
}


def add_index(apps: Any, schema_editor: Any) -> None:
    account = f"CAST({ACCOUNT_ID[schema_editor.connection.vendor]} AS bigint)"
    schema_editor.execute(f"CREATE INDEX session_account ON django_session (({account}))")


def drop_index(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute("DROP INDEX session_account")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_passkeys_and_links"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(add_index, drop_index)]
