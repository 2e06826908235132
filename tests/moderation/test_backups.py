from games.accounts.models import FormerName
from games.moderation import decisions, queue
from games.moderation.models import Decision, Report


def test_reports_and_decisions_survive_a_backup(site_factory, tmp_path):
    def contents():
        return [
            list(model.objects.order_by("pk").values()) for model in (Report, Decision, FormerName)
        ]

    old, new, backup = site_factory(), site_factory(), str(tmp_path / "backup.sqlite3")
    staff, ann = old.player().user, old.player("ann").user
    with old.database():
        queue.report(staff, ann, "name", "a note", address="")
        decisions.undo(staff, decisions.rename(staff, ann, old="ann", new="Anna"))
        before = contents()
    assert list(map(len, before)) == [1, 2, 1]
    old.run("backup", backup, check=True)
    new.run("restore", backup, check=True)
    with new.database():
        assert contents() == before
    old.close()
    new.close()
