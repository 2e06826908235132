from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0005_copy_ratings")]

    operations = [
        migrations.DeleteModel("Rating"),
        migrations.RenameModel("NewRating", "Rating"),
        migrations.AddConstraint(
            "rating", models.UniqueConstraint(fields=("player", "format"), name="one_rating_each")
        ),
        migrations.AddIndex(
            "rating", models.Index(fields=["format", "-points", "player"], name="rating_table")
        ),
    ]
