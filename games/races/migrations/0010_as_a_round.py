from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_finishes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A race that is in play goes on, and may be waiting for its last players."""
    races = apps.get_model("races", "Race").objects.using(editor.connection.alias)
    for race in races.filter(finished_at=None):
        people = race.seats.exclude(player__kind="computer")
        latest = people.aggregate(at=models.Max("game__finished_at"))["at"]
        races.filter(pk=race.pk).update(last_finish_at=latest)


class Migration(migrations.Migration):
    dependencies = [("play", "0010_game_pauses"), ("races", "0009_losses_stand")]

    operations = [
        migrations.AddField(
            "race",
            "last_finish_at",
            models.DateTimeField(help_text="Of a player who won or resigned.", null=True),
        ),
        migrations.AddField(
            "race",
            "pauses",
            models.TextField(blank=True, default="", help_text="As in each of its games."),
        ),
        migrations.AddField(
            "race",
            "served_at",
            models.DateTimeField(help_text="When a process last saw it running.", null=True),
        ),
        migrations.AlterField(
            "race",
            "deal",
            models.ForeignKey("play.deal", models.PROTECT, null=True, related_name="+"),
        ),
        migrations.RunPython(note_finishes, migrations.RunPython.noop),
    ]
