"""Backups that nobody asks for, and the room that they take."""

import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection

from rouge_noir.hosting import backups, rotation, upgrades
from rouge_noir.hosting.rotation import Kind
from tests.support.clock import clock_set_to
from tests.support.programs import ROOT, eventually, program


def test_a_site_backs_itself_up_once_a_day_and_keeps_a_week(site_factory, new_site, tmp_path):
    site = site_factory(DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    folder, start = site.directory / "backups", datetime(2030, 1, 20, 12, tzinfo=UTC)
    (folder / ".backup-left-by-a-kill").mkdir(parents=True)
    week = [folder / f"2030-01-{day}-120000-daily.sqlite3" for day in range(12, 19)]
    others = [folder / "2020-01-01-000000-before-upgrade.sqlite3", folder / "my-daily.sqlite3"]
    for path in (*week, *others):
        path.touch()

    def run_at(hours):
        """Two processes, of which one is enough."""
        site.settings.update(clock_set_to(start + timedelta(hours=hours), tmp_path))
        return [new_site(beside=site) for _ in range(2)]

    for process in run_at(0):
        eventually(lambda: not week[0].exists(), "the daily backup")
        process.stop()
    [made] = set(folder.iterdir()) - {*week, *others}
    assert made.name.startswith("2030-01-20-1200")
    assert upgrades.migrations_in(made) == upgrades.known_migrations()
    assert made.stat().st_mode & 0o077 == 0
    for process in run_at(23):
        process.stop()
    assert set(folder.iterdir()) == {*week[1:], made, *others}
    run_at(25)
    eventually(lambda: not week[1].exists(), "the next day's backup")


def test_on_postgresql_the_host_is_told_to_make_backups(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database(), ROUGE_NOIR_DAILY_BACKUPS="")
    assert "backups are your job" in site.log


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("is about SQLite")
    settings.BACKUP_DIR = tmp_path
    return tmp_path


def leave_too_little_room(monkeypatch, by):
    free = 2 * rotation.database_bytes() + rotation.SPARE_BYTES - by
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))


def test_a_full_disk_costs_the_oldest_dailies_only_if_that_helps(folder, monkeypatch):
    old = [folder / f"2020-01-0{day}-120000-daily.sqlite3" for day in range(1, 6)]
    for path in old:
        path.write_bytes(bytes(100))
    leave_too_little_room(monkeypatch, by=401)  # which would take the latest too
    with pytest.raises(OSError, match="Too little room"):
        backups.save(Kind.DAILY)
    assert set(folder.iterdir()) == set(old)

    leave_too_little_room(monkeypatch, by=101)
    made = backups.save(Kind.DAILY)
    assert set(folder.iterdir()) == {*old[2:], made}


def test_an_upgrade_waits_for_room_for_its_backup(folder, monkeypatch):
    leave_too_little_room(monkeypatch, by=1)
    with pytest.raises(CommandError, match=r"Nothing was changed.*Too little room"):
        call_command("migrate", "accounts", "0007", verbosity=0)
    assert upgrades.applied_migrations() == upgrades.known_migrations()


def test_a_run_of_restores_keeps_the_site_that_it_began_with(folder):
    made = []
    for day in (1, 10, 11, 12, 13):
        with time_machine.travel(datetime(2030, 1, day, tzinfo=UTC)):
            made.append(backups.save(Kind.RESTORE))
    assert set(folder.iterdir()) == {made[1], *made[3:]}
    assert "has none that fits" in upgrades.how_to_restore()


def test_a_backup_from_a_clock_that_ran_fast_stops_no_other(folder):
    for year in range(2900, 2910):
        (folder / f"{year}-01-01-120000-daily.sqlite3").touch()
    assert not rotation.has_one_within(timedelta(days=1))
    assert backups.save(Kind.DAILY).exists()
    assert rotation.has_one_within(timedelta(days=1))


def test_git_ignores_a_data_folder(site_factory, tmp_path):
    git = program("git", install="git")
    shutil.copy(ROOT / ".gitignore", tmp_path)
    subprocess.run([git, "init", "--quiet", tmp_path], check=True)
    site = site_factory(DATABASE_URL="", ROUGE_NOIR_SECRET_KEY="")
    site.settings["ROUGE_NOIR_DATA_DIR"] = str(tmp_path / "data")
    site.succeed("token", "ada")
    site.succeed("backup")
    seen = subprocess.check_output([git, "-C", tmp_path, "status", "--short"], text=True)
    assert seen == "?? .gitignore\n"
