from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.accounts.names import name_key, rough_key


def make_keys_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A former name is stored only as a key, but the decision that replaced it has the name."""
    alias = editor.connection.alias
    former = apps.get_model("accounts", "FormerName").objects.using(alias)
    renamings = apps.get_model("moderation", "Decision").objects.using(alias).exclude(old_name="")
    for player, name in renamings.order_by("-pk").values_list("player", "old_name"):
        former.filter(user=player, name_key=rough_key(name)).update(name_key=name_key(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_tell_i_from_l"), ("moderation", "0002_report_again")]

    operations = [migrations.RunPython(make_keys_again, migrations.RunPython.noop)]
