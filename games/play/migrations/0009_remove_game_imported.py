from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0008_fill_sources")]

    operations = [migrations.RemoveField("game", "imported")]
