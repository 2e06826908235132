from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def adopt_the_rule(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Wherever it moves no stored rating, so that a later strike voids no loss."""
    changes = apps.get_model("races", "RatingChange").objects.using(editor.connection.alias)
    changes.filter(rule=2, void=False).update(rule=3)


class Migration(migrations.Migration):
    dependencies = [("races", "0008_note_rivals")]

    operations = [
        migrations.AlterField(
            "ratingchange",
            "rule",
            models.PositiveSmallIntegerField(
                choices=[
                    (1, "OpenSkill for every result"),
                    (2, "OpenSkill, but a draw moves no rating"),
                    (3, "The same, and a result that is held or struck still loses"),
                ]
            ),
        ),
        migrations.RunPython(adopt_the_rule, migrations.RunPython.noop),
    ]
