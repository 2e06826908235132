from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0006_programs_and_held")]

    operations = [
        migrations.AddField(
            "game",
            "source",
            models.CharField(
                choices=[
                    ("here", "Played here from the deal, or from a sprint's start"),
                    ("brought", "Begun in a visitor's browser, whose clock nobody can check"),
                    ("position", "Practice from a position of another game"),
                    ("record", "Read from a record"),
                ],
                db_default="here",
                default="here",
                max_length=8,
            ),
        ),
        migrations.AddField(
            "game",
            "given",
            models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="The moves that it took from a record or a position.",
            ),
        ),
        migrations.AddField(
            "game",
            "second_look",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its browser had seen the deal: it has no rank.",
            ),
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(source="position"),
                fields=["created_at"],
                name="game_from_position",
            ),
        ),
    ]
