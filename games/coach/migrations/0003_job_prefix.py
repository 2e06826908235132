from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0002_queues_and_solver_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="prefix",
            field=models.TextField(blank=True),
        ),
    ]
