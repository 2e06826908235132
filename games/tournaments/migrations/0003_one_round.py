from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_endings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A round that is in play goes on, and one that was being ended still ends."""
    rounds = apps.get_model("tournaments", "Round").objects.using(editor.connection.alias)
    games = apps.get_model("play", "Game").objects.using(editor.connection.alias)
    for round in rounds.filter(finished_at=None):
        played = games.filter(mode="tournament", contest=f"{round.tournament_id}-{round.number}")
        latest = played.exclude(status="closed").aggregate(at=models.Max("finished_at"))["at"]
        rounds.filter(pk=round.pk).update(last_finish_at=latest)
    rounds.filter(models.Q(ending=True), finished_at=None).update(ended_by="host")


class Migration(migrations.Migration):
    dependencies = [("play", "0010_game_pauses"), ("tournaments", "0002_tournament_members_only")]

    operations = [
        migrations.AddField(
            "round",
            "ended_by",
            models.CharField(
                blank=True,
                choices=[("host", "Host"), ("absence", "Absence")],
                help_text="If early.",
                max_length=7,
            ),
        ),
        migrations.AddField(
            "round",
            "last_finish_at",
            models.DateTimeField(help_text="Of a player who won or resigned.", null=True),
        ),
        migrations.AddField(
            "round",
            "pauses",
            models.TextField(blank=True, default="", help_text="As in each of its games."),
        ),
        migrations.AddField(
            "round",
            "served_at",
            models.DateTimeField(help_text="When a process last saw it running.", null=True),
        ),
        migrations.RunPython(note_endings, migrations.RunPython.noop),
        migrations.RemoveField("round", "ending"),
    ]
