from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    for day, deal_id, sealed_at in rows("daily.Challenge").values_list(
        "day", "deal", "deal__sealed_at"
    ):
        key = day.isoformat()
        rows("play.Deal").filter(pk=deal_id).update(origin={"mode": "daily", "day": key})
        rows("play.Game").filter(deal=deal_id, mode="daily").update(contest=key)
        if sealed_at is None:
            rows("contests.Hold").create(deal_id=deal_id, mode="daily", contest=key)
    struck = rows("daily.Attempt").filter(struck=True).values("game")
    rows("play.Game").filter(pk__in=struck).update(struck=True)


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0001_initial"),
        ("contests", "0001_initial"),
        ("play", "0003_fill_terms"),
    ]
    operations = [migrations.RunPython(fill)]
