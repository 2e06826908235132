from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(
            "tournament",
            "members_only",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="It names someone who had left before its club was listed.",
            ),
        )
    ]
