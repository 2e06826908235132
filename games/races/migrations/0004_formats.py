from typing import Any

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

USER = settings.AUTH_USER_MODEL
RULES = [(1, "OpenSkill for every result"), (2, "OpenSkill, but a draw moves no rating")]


def format_field() -> Any:
    formats = [("full", "Full"), ("sprint", "Sprint")]
    return models.CharField(choices=formats, default="full", max_length=6)


def id_field() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("races", "0003_as_a_contest"), migrations.swappable_dependency(USER)]

    operations = [
        migrations.AddField("race", "format", format_field()),
        migrations.AddField(
            "race",
            "grade",
            models.CharField(
                default="easy", help_text="The one that was asked for.", max_length=10
            ),
        ),
        migrations.AddField(
            "race",
            "ended_by",
            models.CharField(
                blank=True,
                choices=[("host", "Host"), ("absence", "Absence")],
                help_text="If early.",
                max_length=7,
            ),
        ),
        migrations.AddField("ticket", "format", format_field()),
        migrations.AddField("ratingchange", "format", format_field()),
        migrations.AddField(
            "ratingchange",
            "rule",
            models.PositiveSmallIntegerField(choices=RULES, default=1),
            preserve_default=False,
        ),
        migrations.RemoveConstraint("ratingchange", "one_change_per_match"),
        migrations.AddConstraint(
            "ratingchange",
            models.UniqueConstraint(
                fields=("player", "format", "matches"), name="one_change_a_match"
            ),
        ),
        migrations.CreateModel(
            "Removal",
            [
                ("id", id_field()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("player", models.ForeignKey(USER, models.CASCADE, related_name="+")),
                (
                    "race",
                    models.ForeignKey(
                        "races.race", models.CASCADE, related_name="removals", db_index=False
                    ),
                ),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=("race", "player"), name="one_removal_each")
                ]
            },
        ),
        # A rating's key was its player. The next two migrations move the ratings to this table.
        migrations.CreateModel(
            "NewRating",
            [
                ("id", id_field()),
                ("format", format_field()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("points", models.IntegerField(help_text="The rating that players see.")),
                ("matches", models.PositiveIntegerField()),
                ("wins", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(USER, models.CASCADE, related_name="ratings", db_index=False),
                ),
            ],
        ),
    ]
