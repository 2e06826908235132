from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget_judgements(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Nothing tells which of them ran out of time. A chore has every game judged again."""
    alias = editor.connection.alias
    apps.get_model("coach", "Job").objects.using(alias).filter(kind="judgement").delete()
    judged = apps.get_model("coach", "JudgedGame").objects.using(alias)
    judged.update(luck=None, play=None, mistakes=[])


class Migration(migrations.Migration):
    dependencies = [("coach", "0005_judged_games")]

    operations = [
        migrations.AddIndex(
            "judgedgame",
            models.Index(condition=models.Q(play=None), fields=["digest"], name="judgement_owed"),
        ),
        migrations.RunPython(forget_judgements, migrations.RunPython.noop),
    ]
