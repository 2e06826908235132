from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_user_kind")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="language",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Empty until the player chooses one.",
                max_length=15,
            ),
        ),
    ]
