from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0004_pool")]

    operations = [
        migrations.AddField(
            "deal",
            "prefix",
            models.TextField(
                blank=True,
                db_default="",
                default="",
                help_text="Of a sprint: the moves to its start.",
            ),
        )
    ]
