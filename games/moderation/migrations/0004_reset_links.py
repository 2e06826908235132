from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0003_keys_of_former_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="decision",
            name="kind",
            field=models.CharField(
                choices=[
                    ("clear", "Clear"),
                    ("reopen", "Reopen"),
                    ("strike", "Strike"),
                    ("restore", "Restore"),
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
                    ("rename-back", "Rename Back"),
                    ("reset-link", "Reset Link"),
                    ("end-link", "End Link"),
                ],
                max_length=12,
            ),
        ),
    ]
