"""The procedures of docs/operations.md, run as written."""

import re
import shlex
import sqlite3
from contextlib import closing

import pytest
from django.apps import apps

from games.accounts.devices import devices_of
from games.accounts.models import User
from games.accounts.sessions import SessionStore
from games.daily.models import ReservedDeal
from games.play import pool
from games.play.models import Deal
from tests.cluster.load import Load
from tests.support.accounts import browser_of, name_behind, post_as_browser
from tests.support.dailies import hold_challenge
from tests.support.deals import stock_deal, stock_sprint


def contents(site):
    with site.database():
        return {
            model._meta.label: list(model._base_manager.order_by("pk").values())
            for model in apps.get_models(include_auto_created=True)
        }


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
        live.succeed("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0

    restored = site_factory(DATABASE_URL=url())
    restored.succeed("restore", backup)
    restored.succeed("audit", "--all")
    tab = player.client.on(new_site(beside=restored)).game_socket(player.game_id)
    assert tab.last["seq"] >= acknowledged
    assert tab.act("resign")["status"] == "resigned"


def test_a_site_moves_from_sqlite_to_postgresql_row_for_row(new_site, postgres, tmp_path):
    old = new_site(DATABASE_URL="")
    with Load(old).running() as load:
        player = load.practising[0].client
        cookie = {"Cookie": f"rouge_noir_session={player.session_key()}"}
    old.stop()
    with old.database():  # a restore discards these
        ReservedDeal.objects.all().delete()
        Deal.objects.filter(games=None, challenge=None).delete()
    old.succeed("backup", tmp_path / "move.sqlite3")
    new = old.twin(DATABASE_URL=postgres.new_database(empty=True))
    new.succeed("restore", tmp_path / "move.sqlite3")
    before, after = contents(old), contents(new)
    assert len(after.pop("sessions.Session")) == len(before.pop("sessions.Session"))
    assert after == before

    new = new_site(beside=new)
    assert new.visitor().get("/api/v1/games", headers=cookie).json()["total"] == 1
    newcomer = new.player()
    assert newcomer.game_socket(newcomer.new_game()).play("deal")["seq"] == 1


def test_a_mistake_is_named_and_loses_nothing(site_factory, tmp_path):
    site, backup = site_factory(empty=True), tmp_path / "backup"
    assert "The database is empty" in site.run("backup", backup).stderr
    site.succeed("token", "ada")
    site.succeed("backup", backup)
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
        ("backup", f"{tmp_path}/typo/"): "there is no folder",
        ("restore", backup): "Add --replace",
        ("restore", "--replace", tmp_path / "missing"): "Cannot read",
        ("restore", "--replace", cut): "is damaged",
        ("restore", "--replace", empty): "is not a backup",
        ("restore", "--replace", newer): "a newer release",
    }
    for command, message in mistakes.items():
        assert message in site.run(*command).stderr
    assert contents(site) == before
    assert site.backups == []


def test_a_running_site_is_not_restored_over(new_site, tmp_path):
    site = new_site()
    site.succeed("backup", tmp_path / "backup")
    late = site.player()
    assert "The site is running" in site.run("restore", "--replace", tmp_path / "backup").stderr
    assert late.get("/api/v1/games").status_code == 200


def test_a_backup_is_dated_unless_it_is_named(site_factory, tmp_path):
    site = site_factory()
    said = [site.succeed("backup", *to).stdout for to in ([site.directory / "backups"], [])]
    assert [text.split()[1] for text in said] == [f"{path}." for path in site.backups]
    site.succeed("backup", tmp_path)
    for path in (*site.backups, *tmp_path.iterdir()):
        assert re.fullmatch(r"20\d\d-\d\d-\d\d-\d{6}-manual\.sqlite3", path.name)


def test_a_backup_lets_nobody_in_and_its_restore_signs_nobody_out(new_site, site_factory):
    live = new_site(DATABASE_URL="")
    member, guest = browser_of(live, "Ada"), browser_of(live, "Otter", guest=True)
    cookies = [each.cookies["rouge_noir_session"] for each in (member, guest)]
    with live.database():
        # allauth keeps a request here, cookies and all, while it asks for the password again.
        session = SessionStore(cookies[0])
        session["account_reauthentication_state"] = {"request": f"HTTP_COOKIE: {cookies[0]}"}
        session["_password_reset_key"] = "a-reset-token"
        session.save()
    link = post_as_browser(guest, "/sign-in-links").json()["url"].removeprefix(live.url)
    live.succeed("backup")
    [backup] = live.backups
    assert [s for s in (*cookies, "a-reset-token") if s.encode() in backup.read_bytes()] == []

    elsewhere = site_factory(empty=True, DATABASE_URL="", ROUGE_NOIR_SECRET_KEY="")
    assert "the backup is making a new one" in elsewhere.succeed("restore", backup).stderr
    elsewhere = new_site(beside=elsewhere)
    assert [name_behind(elsewhere, cookie) for cookie in cookies] == ["Ada", "Otter"]
    assert [site.visitor().get(link).status_code for site in (live, elsewhere)] == [200, 404]
    with elsewhere.database():
        [device] = devices_of(User.objects.get(username="Ada"))
        assert device.user_agent == member.headers["User-Agent"]
    with closing(sqlite3.connect(backup)) as file:
        stored = [key for (key,) in file.execute("SELECT session_key FROM django_session")]
    assert [name_behind(site, key) for site in (live, elsewhere) for key in stored] == [None] * 4


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_replacing_saves_what_was_there_and_keeps_later_sign_ins(
    site_factory, new_site, postgres, tmp_path, database
):
    url = postgres.new_database() if database == "postgresql" else ""
    site = site_factory(DATABASE_URL=url, ROUGE_NOIR_DAILY_BACKUPS="")
    ada = site.player("Ada")
    with site.database():
        stock_deal(0), stock_sprint()
        ReservedDeal.objects.create(slot=0, deal=pool.draw())
        stock_deal(1)
        pool.add_numbered(7, "standard-1", "easy")
        today = hold_challenge(index=2).deal
    site.succeed("backup", tmp_path / "backup")
    later = [ada.session_key(), site.player("Bo").session_key()]

    said = site.succeed("restore", "--replace", tmp_path / "backup").stderr
    [saved] = site.backups
    assert saved.name.endswith("-before-restore.sqlite3")
    assert str(saved) in said
    with closing(sqlite3.connect(saved)) as file:
        assert file.execute("SELECT count(*) FROM accounts_user").fetchone() == (2,)
    with site.database():
        assert sorted(Deal.objects.values_list("seed", "number")) == [("", "7"), (today.seed, "")]
    site = new_site(beside=site)
    site.player("Cy")  # who may be given the number that Bo had
    assert [name_behind(site, cookie) for cookie in later] == ["Ada", None]


@pytest.mark.parametrize("damaged_from", [0, 200_000])
def test_a_damaged_database_is_set_aside_by_its_restore(site_factory, damaged_from):
    site = site_factory(DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    site.player("Ada")
    site.succeed("backup")
    [backup], database = site.backups, site.directory / "rouge-noir.sqlite3"
    damaged = database.read_bytes()[:damaged_from].ljust(database.stat().st_size, b"?")
    database.write_bytes(damaged)

    said = site.run("backup").stderr
    assert "The database is damaged" in said
    site.succeed(*shlex.split(said.partition("run: rouge-noir")[2]))
    assert "Accounts: 1." in site.succeed("backup").stdout
    assert [path.read_bytes() for path in site.directory.glob("damaged-*.sqlite3")] == [damaged]
    assert (site.backups[0], database.stat().st_mode & 0o077) == (backup, 0)
