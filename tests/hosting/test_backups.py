"""The procedures of docs/operations.md, run as written."""

import sqlite3

import pytest
from django.apps import apps

from tests.cluster.load import Load


def contents(site):
    with site.database():
        return {
            model._meta.label: list(model._base_manager.order_by("pk").values())
            for model in apps.get_models(include_auto_created=True)
        }


def succeed(site, *command):
    result = site.run(*map(str, command))
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_live_site_is_backed_up_and_restored(
    new_site, site_factory, postgres, tmp_path, database
):
    def url():
        return postgres.new_database() if database == "postgresql" else ""

    live, backup = new_site(DATABASE_URL=url()), tmp_path / "backup.sqlite3"
    with Load(live).running() as load:
        player = load.practising[0]
        acknowledged = len(player.acknowledged)
        succeed(live, "backup", backup)
    assert backup.stat().st_mode & 0o077 == 0

    restored = site_factory(DATABASE_URL=url())
    succeed(restored, "restore", backup)
    succeed(restored, "audit", "--all")
    tab = player.client.on(new_site(beside=restored)).game_socket(player.game_id)
    assert tab.last["seq"] >= acknowledged
    assert tab.act("resign")["status"] == "resigned"


def test_a_site_moves_from_sqlite_to_postgresql_row_for_row(new_site, postgres, tmp_path):
    old = new_site(DATABASE_URL="")
    with Load(old).running() as load:
        player = load.practising[0].client
        cookie = {"Cookie": f"sessionid={player.session_key()}"}
    old.stop()
    succeed(old, "backup", tmp_path / "move.sqlite3")
    new = old.twin(DATABASE_URL=postgres.new_database(empty=True))
    succeed(new, "restore", tmp_path / "move.sqlite3")
    assert contents(new) == contents(old)

    new = new_site(beside=new)
    assert new.visitor().get("/api/v1/games", headers=cookie).json()["total"] == 1
    newcomer = new.player()
    assert newcomer.game_socket(newcomer.new_game()).play("deal")["seq"] == 1


def test_a_mistake_is_named_and_loses_nothing(site_factory, tmp_path):
    site, backup = site_factory(empty=True), tmp_path / "backup"
    assert "The database is empty" in site.run("backup", backup).stderr
    succeed(site, "token", "ada")
    succeed(site, "backup", backup)
    before = contents(site)

    (cut := tmp_path / "cut").write_bytes(backup.read_bytes()[:20_000])
    (empty := tmp_path / "empty").touch()
    (newer := tmp_path / "newer").write_bytes(backup.read_bytes())
    with sqlite3.connect(newer) as database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'play', '9999_x', '2030-01-01')"
        )
    mistakes = {
        ("backup", backup): "exists already",
        ("backup", tmp_path / "no" / "folder"): "Cannot write",
        ("restore", backup): "Add --replace",
        ("restore", "--replace", tmp_path / "missing"): "Cannot read",
        ("restore", "--replace", cut): "is damaged",
        ("restore", "--replace", empty): "is not a backup",
        ("restore", "--replace", newer): "a newer release",
    }
    for command, message in mistakes.items():
        assert message in site.run(*command).stderr
    assert contents(site) == before
