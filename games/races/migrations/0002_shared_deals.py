import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_terms"),
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="race",
            name="deal",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="races",
                to="play.deal",
            ),
        ),
    ]
