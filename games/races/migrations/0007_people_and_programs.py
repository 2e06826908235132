from django.conf import settings
from django.db import migrations, models


def _among() -> "models.CharField[str, str]":
    choices = [("people", "People"), ("programs", "Programs")]
    return models.CharField(choices=choices, db_default="people", default="people", max_length=8)


class Migration(migrations.Migration):
    dependencies = [("races", "0006_a_rating_for_each_format")]

    operations = [
        migrations.RemoveConstraint("rating", "one_rating_each"),
        migrations.RemoveConstraint("ratingchange", "one_change_a_match"),
        migrations.AddField("race", "among", _among()),
        migrations.AddField("ticket", "among", _among()),
        migrations.AddField("rating", "among", _among()),
        migrations.AddField("ratingchange", "among", _among()),
        migrations.AddField(
            "ratingchange",
            "rival_mu",
            models.FloatField(
                default=25, help_text="As it was then, so that recounts reach nobody else."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "ratingchange", "rival_sigma", models.FloatField(default=25 / 3), preserve_default=False
        ),
        migrations.AddField(
            "ratingchange",
            "void",
            models.BooleanField(
                default=False, help_text="It moves no rating, for now or for good."
            ),
        ),
        migrations.AlterField(
            "ratingchange",
            "player",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes"
            ),
        ),
        migrations.AddConstraint(
            "rating",
            models.UniqueConstraint(fields=["player", "format", "among"], name="one_rating_each"),
        ),
        migrations.AddConstraint(
            "ratingchange",
            models.UniqueConstraint(
                fields=["player", "format", "among", "matches"],
                condition=models.Q(void=False),
                name="one_change_a_match",
            ),
        ),
    ]
