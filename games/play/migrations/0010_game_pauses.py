from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0009_remove_game_imported")]

    operations = [
        migrations.AddField(
            "game",
            "pauses",
            models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="From and to, for each stop of its clock.",
            ),
        ),
        migrations.AlterField(
            "game",
            "by_program",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="An API token took its seat or any action.",
            ),
        ),
    ]
