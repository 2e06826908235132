from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0003_fill_terms")]

    operations = [
        migrations.RemoveIndex("deal", "deal_stock"),
        migrations.RenameField("deal", "in_stock", "in_pool"),
        migrations.AddIndex(
            "deal",
            models.Index(fields=["grade"], condition=models.Q(in_pool=True), name="deal_pool"),
        ),
    ]
