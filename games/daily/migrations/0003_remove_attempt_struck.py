from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_as_a_contest")]
    operations = [migrations.RemoveField(model_name="attempt", name="struck")]
