from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="deal",
            name="title",
        ),
        migrations.AddField(
            model_name="deal",
            name="origin",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="The mode that drew it, and the facts in its title.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="clock",
            field=models.CharField(
                choices=[
                    ("idle", "From the first move, stopping after five idle minutes"),
                    ("real", "From when the cards are shown, without a stop"),
                ],
                default="idle",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="coach_allowed",
            field=models.BooleanField(default=True, help_text="While it is in play."),
        ),
        migrations.AddField(
            model_name="game",
            name="contest",
            field=models.CharField(
                blank=True, help_text="Which one: a day, or a race's id.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="prefix",
            field=models.TextField(
                blank=True, help_text="The locked moves that lead to its start."
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="private",
            field=models.BooleanField(default=False, help_text="Listed for its player only."),
        ),
        migrations.AddField(
            model_name="game",
            name="ranked",
            field=models.BooleanField(default=False, help_text="Others' places rest on it."),
        ),
        migrations.AddField(
            model_name="game",
            name="struck",
            field=models.BooleanField(default=False, help_text="By staff: it counts nowhere."),
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(default="practice", max_length=10),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["contest", "mode"], name="game_contest"),
        ),
    ]
