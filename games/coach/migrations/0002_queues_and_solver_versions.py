from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coach", "0001_initial")]

    operations = [
        migrations.RenameModel("Lane", "Queue"),
        migrations.AddField(
            "job",
            "solver_version",
            models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.AddField(
            "job",
            "seconds",
            models.FloatField(default=0, help_text="The processor time allowed for a search."),
        ),
    ]
