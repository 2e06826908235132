"""Going from one release to another, and back."""

import shlex
import signal
import subprocess
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.play.models import Deal
from rouge_noir.hosting import upgrades
from rouge_noir.version import RELEASE
from tests.support.accounts import browser_of, name_behind, post_as_browser
from tests.support.clock import clock_set_to
from tests.support.installs import Install, clone_of_this_checkout
from tests.support.programs import ROOT, eventually

LAST_RELEASE = "884c35e"


def play(browser):
    """Makes one move in today's daily, and returns the socket's answer."""
    eventually(lambda: post_as_browser(browser, "/daily/attempt").is_success, "a daily", 180)
    game = post_as_browser(browser, "/daily/attempt").json()["id"]
    cookie = f"rouge_noir_session={browser.cookies['rouge_noir_session']}"
    tab = browser.socket(f"/ws/v1/games/{game}", Cookie=cookie, Origin=browser.site.url)
    tab.receive()
    return tab.play("deal")


def kill_midway(site):
    """Once several migrations are done, and before the last is."""
    options = {"env": site.environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*site.program, "migrate"], **options) as migrating:
        done = (line for line in migrating.stdout if line.endswith("OK\n"))
        next(done), next(done), next(done)
        migrating.kill()
    assert migrating.returncode == -signal.SIGKILL


def applied(site):
    with site.database():
        return upgrades.applied_migrations()


def secret_seeds(site):
    with site.database():
        return set(Deal.objects.exclude(seed="").values_list("seed", flat=True))


@pytest.fixture
def sites(site_factory, tmp_path):
    """Two with empty folders and keys of their own, as on two machines."""
    settings = {
        **dict.fromkeys(("DATABASE_URL", "ROUGE_NOIR_SECRET_KEY", "ROUGE_NOIR_DAILY_BACKUPS"), ""),
        "NUMBA_CACHE_DIR": str(ROOT / "games/solver/__pycache__"),
    }
    made = [site_factory(empty=True, workers=True, **settings) for _ in range(2)]
    yield made
    for site in made:
        site.close()
        assert not site.process or "Traceback" not in site.log, site.log


@pytest.mark.timeout(600)
def test_the_last_release_is_upgraded_through_a_kill_and_restored_elsewhere(sites, tmp_path):
    site, elsewhere = sites
    install, clone = Install(tmp_path / "venv"), clone_of_this_checkout(tmp_path, LAST_RELEASE)
    install.pip(clone.url)
    site.program = elsewhere.program = [install.program]
    assert site.succeed("--version").stdout == "Rouge et Noir 1.0.0\n"
    site.start()
    players = [browser_of(site, "Ada"), browser_of(site, "Otter", guest=True)]
    cookies = [each.cookies["rouge_noir_session"] for each in players]
    assert [play(each)["seq"] for each in players] == [1, 1]
    eventually(lambda: len(secret_seeds(site)) > 2, "deals for the coming days", 180)
    site.stop()
    seeds, old_schema = secret_seeds(site), applied(site)

    commit = clone.catch_up()
    install.pip("--upgrade", clone.url)
    said = site.succeed("--version").stdout
    assert said.startswith(f"Rouge et Noir {RELEASE}+")
    assert said.endswith(f".g{commit[:10]}\n")
    kill_midway(site)
    assert applied(site) == old_schema
    (clock := tmp_path / "clock").mkdir()
    tomorrow = clock_set_to(timezone.now() + timedelta(days=1), clock)
    site.settings.update(tomorrow)
    site.start()
    assert [name_behind(site, cookie) for cookie in cookies] == ["Ada", "Otter"]
    assert [play(each)["seq"] for each in players] == [1, 1]
    with site.database():
        assert Deal.objects.latest("challenge__day").seed in seeds
    site.stop()

    saved = [path for path in site.backups if "before-upgrade" in path.name]
    assert [upgrades.migrations_in(path) for path in saved] == [old_schema] * 2
    assert not [c for c in cookies for path in site.backups if c.encode() in path.read_bytes()]
    assert sum(seed.encode() in saved[-1].read_bytes() for seed in seeds) == 1
    elsewhere.settings.update(tomorrow)
    elsewhere.succeed("restore", saved[-1])
    [played_yesterday] = secret_seeds(elsewhere)
    elsewhere.start()
    assert [name_behind(elsewhere, cookie) for cookie in cookies] == ["Ada", "Otter"]
    for player in players:
        player.site, player.base_url = elsewhere, elsewhere.url
        assert player.get("/api/v1/games").json()["total"] == 1
        assert play(player)["seq"] == 1
    assert secret_seeds(elsewhere) & secret_seeds(site) == {played_yesterday}
    elsewhere.succeed("audit", "--all")


def test_on_postgresql_an_upgrade_that_is_killed_changes_nothing(site_factory, postgres):
    site = site_factory(DATABASE_URL=postgres.new_database(empty=True))
    site.succeed("migrate", "accounts", "0001")
    before = applied(site)
    kill_midway(site)
    assert applied(site) == before
    assert "Backups are your job" in site.succeed("token", "ada").stderr


def upgrade_to_the_future(site):
    with site.database(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations VALUES (999, 'play', '9_x', '2030-01-01')")
        cursor.execute("ALTER TABLE play_game DROP COLUMN struck")


def test_a_newer_database_is_refused_and_the_way_back_works(new_site):
    site = new_site(DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    ada = site.player("Ada")
    eventually(lambda: site.backups, "the daily backup")
    site.succeed("backup")
    way_back = site.backups[-1]
    site.stop()
    upgrade_to_the_future(site)
    site.succeed("backup")

    for command in (["serve", "--port=0"], ["worker"], ["token", "bo"], ["audit"]):
        refused = site.run(*command, timeout=60)
        assert (refused.returncode, "a newer release" in refused.stderr) == (1, True)
    command = shlex.split(refused.stderr.partition("run: rouge-noir")[2])
    assert command == ["restore", "--replace", str(way_back)]
    site.succeed(*command)
    assert site.backups[-1].name.endswith("-before-restore.sqlite3")
    site.start()
    assert ada.game_socket(ada.new_game()).play("deal")["seq"] == 1


def test_a_process_is_not_ready_once_another_has_upgraded_its_database(site_factory):
    site = site_factory().start()
    try:
        upgrade_to_the_future(site)
        answer = site.visitor().get("/healthz")
    finally:
        site.close()
    assert (answer.status_code, answer.json()) == (503, {"status": "database is newer"})


def test_the_changelog_begins_with_this_release():
    headings = [line for line in (ROOT / "CHANGELOG.md").read_text().splitlines() if "## " in line]
    assert headings[0] == f"## {RELEASE}"
