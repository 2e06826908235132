from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_ask_before_listing")]

    operations = [
        migrations.AddField(
            "club",
            "orphaned_at",
            models.DateTimeField(
                blank=True,
                help_text="Nobody who joins after this takes over as organiser.",
                null=True,
            ),
        ),
    ]
