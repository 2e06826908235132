from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_OLD = "AccountMark"


def mark_games(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """An account's mark passes to its ranked games of that day."""
    alias = editor.connection.alias
    marks = apps.get_model("fair_play", "BrowserMark")
    games = apps.get_model("play", "Game").objects.using(alias).filter(ranked=True)
    for old in apps.get_model("fair_play", _OLD).objects.using(alias).all():
        played = games.filter(player=old.player_id, created_at__date=old.seen_on)
        marks.objects.using(alias).bulk_create(
            marks(game_id=pk, digest=old.digest, seen_on=old.seen_on)
            for pk in played.values_list("pk", flat=True)
        )


class Migration(migrations.Migration):
    dependencies = [("fair_play", "0001_initial"), ("play", "0006_programs_and_held")]

    operations = [
        migrations.RenameModel("BrowserMark", _OLD),
        migrations.CreateModel(
            "BrowserMark",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("seen_on", models.DateField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="browser_marks", to="play.game"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("digest", "game"), name="one_mark_per_game")
                ]
            },
        ),
        migrations.RunPython(mark_games, migrations.RunPython.noop),
    ]
