from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

_HELP = "When a worker may take it. Empty once done."
_LATEST_GAMES = 20


def keep_waiting_searches(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    alias, search = editor.connection.alias, apps.get_model("puzzles", "SearchedGame")
    sealed = models.Q(deal__seed="") | models.Q(deal__sealed_at__isnull=False)
    games = apps.get_model("play", "Game").objects.using(alias).order_by("-created_at")
    games = games.filter(sealed, finished_at__isnull=False, moves__gt=0, by_program=False)
    for puzzler in (
        apps.get_model("puzzles", "Puzzler").objects.using(alias).filter(search_due=True)
    ):
        latest = games.filter(player=puzzler.pk).values_list("pk", flat=True)[:_LATEST_GAMES]
        searches = [search(game_id=game) for game in latest]
        search.objects.using(alias).bulk_create(searches, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0010_game_pauses"), ("puzzles", "0001_initial")]

    operations = [
        migrations.AddField(
            "searchedgame", "attempts", models.PositiveSmallIntegerField(default=0)
        ),
        # The rows that are there already count as done, until they are found to be waiting.
        migrations.AddField("searchedgame", "due_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            "searchedgame",
            "due_at",
            models.DateTimeField(default=timezone.now, help_text=_HELP, null=True),
        ),
        migrations.AddIndex(
            "searchedgame",
            models.Index(
                condition=models.Q(due_at__isnull=False), fields=["due_at"], name="searchedgame_due"
            ),
        ),
        migrations.RunPython(keep_waiting_searches, migrations.RunPython.noop),
        migrations.RemoveIndex("puzzler", "puzzler_search_due"),
        migrations.RemoveField("puzzler", "search_due"),
    ]
