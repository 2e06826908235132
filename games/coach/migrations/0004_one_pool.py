from typing import Any

from django.db import migrations

from games.engine import numbered_deck
from games.engine.cards import format_cards


def move_to_the_pool(apps: Any, schema_editor: Any) -> None:
    """A row with no number was only an order for a deal, and the pool needs no orders."""
    database = schema_editor.connection.alias
    deals = apps.get_model("play", "Deal").objects.using(database)
    for graded in apps.get_model("coach", "GradedDeal").objects.using(database).exclude(number=""):
        deals.update_or_create(
            rules=graded.rules,
            number=graded.number,
            seed="",
            defaults={
                "deck": format_cards(numbered_deck(graded.number)),
                "grade": graded.difficulty,
                "in_pool": True,
            },
        )


class Migration(migrations.Migration):
    dependencies = [("coach", "0003_job_prefix"), ("play", "0004_pool")]

    operations = [migrations.RunPython(move_to_the_pool), migrations.DeleteModel("GradedDeal")]
