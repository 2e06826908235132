from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("fair_play", "0002_mark_games")]

    operations = [migrations.DeleteModel("AccountMark")]
