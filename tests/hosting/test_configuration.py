import re
import socket

import pytest

from tests.support.programs import eventually, free_port
from tests.support.services import Redis


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"ROUGE_NOIR_URL": "example.org"}, "ROUGE_NOIR_URL must start with https:// or http://"),
        ({"ROUGE_NOIR_URL": "https://example.org/play"}, "a host with no path"),
        ({"ROUGE_NOIR_URL": "https://example.org", "ROUGE_NOIR_DEBUG": "on"}, "secret deals"),
        ({"ROUGE_NOIR_URL": "https://example.org", "ROUGE_NOIR_PROXIES": "0"}, "needs a proxy"),
        ({"ROUGE_NOIR_SECRET_KEY": "hunter2"}, "at least 50 random characters"),
        ({"ROUGE_NOIR_METRICS_TOKEN": "hunter2"}, "at least 16 characters"),
        ({"ROUGE_NOIR_RATE_LIMITS": "maybe"}, "ROUGE_NOIR_RATE_LIMITS must be on or off"),
        ({"ROUGE_NOIR_ACTION_BURST": "lots"}, "ROUGE_NOIR_ACTION_BURST must be a whole number"),
        ({"ROUGE_NOIR_DATA_DIR": f"{__file__}/data"}, "ROUGE_NOIR_DATA_DIR: cannot make"),
        (
            {"DATABASE_URL": "mysql://a:hunter2@127.0.0.1/b"},
            "DATABASE_URL must start with postgres",
        ),
        ({"DATABASE_URL": "postgres://a:hunter2@127.0.0.1:x/b"}, "DATABASE_URL is not a valid URL"),
        ({"DATABASE_URL": "postgres://a:hunter2@127.0.0.1"}, "the name of a database"),
        ({"REDIS_URL": "127.0.0.1:6379"}, "REDIS_URL must start with redis://"),
        ({"ROUGE_NOIR_TIME_ZONE": "Los Angeles"}, "ROUGE_NOIR_TIME_ZONE must name a time zone"),
        ({"ROUGE_NOIR_TIME_ZONE": "America"}, "ROUGE_NOIR_TIME_ZONE must name a time zone"),
    ],
)
def test_a_wrong_or_unsafe_setting_stops_start_up_with_one_plain_line(
    site_factory, settings, message
):
    result = site_factory(**settings).run("serve", "--port", "0", timeout=60)
    [line] = result.stderr.splitlines()
    assert (result.returncode, message in line, "hunter2" in line) == (1, True, False), line


def test_a_database_that_is_not_there_is_named(site_factory):
    site = site_factory(DATABASE_URL=f"postgres://a:hunter2@127.0.0.1:{free_port()}/b")
    said = site.run("serve", timeout=60).stderr
    assert said.startswith("The database cannot be used: connection failed")
    assert "hunter2" not in said


def test_a_wrong_redis_password_stops_start_up(site_factory, redis):
    site = site_factory(REDIS_URL=redis.url.replace("//", "//me:hunter2@"))
    assert "Redis turned REDIS_URL down" in site.run("serve", timeout=60).stderr


def test_a_port_in_use_and_a_misspelt_setting_are_named(site_factory):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = site_factory(ROUGE_NOIR_PROXY="1").run("serve", "--port", port, timeout=60)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "Choose another --port" in result.stderr
    assert "Did you mean ROUGE_NOIR_PROXIES?" in result.stderr


def test_an_https_site_passes_djangos_deployment_check(site_factory):
    site = site_factory(ROUGE_NOIR_URL=' "https://Example.org/" ', ROUGE_NOIR_SECRET_KEY="")
    result = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr
    assert (site.directory / "secret-key").stat().st_mode & 0o077 == 0


def test_a_redis_cluster_is_refused(site_factory, tmp_path):
    cluster = Redis("--cluster-enabled", "yes", "--cluster-port", free_port(), "--dir", tmp_path)
    try:
        site = site_factory(REDIS_URL=cluster.url)
        for command in (["serve", "--port=0"], ["worker"]):
            assert "names a Redis Cluster" in site.run(*command, timeout=60).stderr
    finally:
        cluster.stop()


def test_a_command_names_its_data_folder_and_says_when_the_site_is_new(site_factory):
    site = site_factory(empty=True, DATABASE_URL="")
    named = f"Data folder: {site.directory}\n"
    first = site.succeed("token", "ada")
    assert first.stderr.startswith(f"{named}There was no site here, so a new, empty one")
    assert re.fullmatch(r"rn_\S+\n", first.stdout)
    for command in ("token ada", "staff ada --remove", "audit", "backup", "clearsessions"):
        assert site.succeed(*command.split()).stderr == named
    assert site.succeed("restore", "--replace", site.backups[0]).stderr == named
    assert site.succeed("autoplay", "--help").stderr == ""


def test_only_its_owner_can_read_a_database_in_a_folder_that_others_can(site_factory, new_site):
    site = site_factory(empty=True, DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    site.directory.chmod(0o755)
    new_site(beside=site)
    eventually(lambda: site.backups, "the daily backup")
    files = [*site.directory.glob("*.sqlite3*"), *site.backups, site.directory / "backups"]
    assert [path.stat().st_mode & 0o077 for path in files] == [0] * 5


def test_a_site_without_numba_says_so(new_site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    assert "numba is not installed" in new_site(PYTHONPATH=str(tmp_path)).log
