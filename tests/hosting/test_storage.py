"""Hosts whose disk, SQLite or PostgreSQL sets a limit."""

import contextlib
import shutil
import sqlite3
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection

from games.core.jobs import workers
from rouge_noir.hosting import upgrades
from rouge_noir.settings import storage
from tests.support.programs import ROOT, eventually, is_listening

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@contextlib.contextmanager
def serving_on_a_full_disk(site):
    """No file of this process can be written to."""

    def fill_the_disk():
        psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (0, 0))

    command = [sys.executable, ROOT / "manage.py", "serve", "--no-workers", f"--port={site.port}"]
    options = {"env": site.environment, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, preexec_fn=fill_the_disk, **options) as server:
        try:
            eventually(lambda: server.poll() is not None or is_listening(site.port), "the server")
            yield server
        finally:
            server.kill()


@needs_linux
def test_serve_starts_on_a_full_disk_or_says_why_not(new_site, tmp_path):
    running = new_site(DATABASE_URL="")
    owner = running.player()
    game = owner.new_game()
    with serving_on_a_full_disk(full := running.twin()) as server:
        assert server.poll() is None, server.stderr.read()
        assert owner.on(full).get(f"/api/v1/games/{game}").status_code == 200
        assert owner.on(full).post("/api/v1/games").status_code == 503

    with serving_on_a_full_disk(running.twin(ROUGE_NOIR_STATIC_DIR=str(tmp_path))) as server:
        [_folder, line] = server.stderr.read().splitlines()
    assert "Cannot write this release's static files" in line
    assert not list(tmp_path.iterdir())


def test_a_full_disk_that_stops_sqlite_is_named(monkeypatch):
    def fail():
        raise OperationalError("disk I/O error")

    if connection.vendor != "sqlite":
        pytest.skip("is about SQLite")
    monkeypatch.setattr(upgrades, "applied_migrations", fail)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(OperationalError, match=r"the disk that holds .* is full"):
        call_command("migrate")


def test_an_old_sqlite_is_refused_at_the_start(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ImproperlyConfigured, match=r"needs 3\.35 or later"):
        storage._database()


def test_seven_web_processes_and_a_worker_fit_postgresqls_default_connections(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/site")
    pool = storage._database()["OPTIONS"]["pool"]
    # The worker's main thread has one too. PostgreSQL keeps three connections for superusers.
    threads = 1 + len({queue.thread or queue.name for queue in workers.all_queues()})
    assert 7 * pool["max_size"] + threads + pool["min_size"] <= 100 - 3


def test_a_worker_watches_its_parent_without_reading_standard_input():
    """On Windows, importing numpy would hang behind that read."""
    script = (
        "import sys, time, django; django.setup(); "
        "from games.core.jobs import workers; workers.follow_parent({}); "
        "print(repr(sys.stdin.read()), flush=True); time.sleep(600)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as child:
        assert child.stdout.readline() == "''\n"
        assert child.poll() is None
        child.stdin.close()
        assert child.wait(60) == 0
