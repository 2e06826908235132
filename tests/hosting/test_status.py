"""The status page for staff."""

import sys
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.accounts.models import AccountKind, User
from games.computers import rivals
from games.core.models import Heartbeat
from games.play.models import Deal, Game, Source
from games.play.practice import numbered_deal
from rouge_noir.hosting import rotation
from rouge_noir.version import version
from tests.support.accounts import force_sign_in
from tests.support.coach import staff_the_queues
from tests.support.deals import stock_deal
from tests.support.programs import eventually


@pytest.fixture
def healthy(db, settings, tmp_path):
    settings.BACKUP_DIR, settings.CONTACT = tmp_path, "host@cards.example"
    rotation.dated_path(tmp_path, rotation.Kind.DAILY).touch()
    staff_the_queues()
    stock_deal()


def client_of(name, **rights):
    client = Client()
    force_sign_in(client, User.objects.create_user(name, **rights))
    return client


def test_it_is_for_staff_and_its_backup_for_a_superuser(healthy, client):
    player, staff = client_of("Ann"), client_of("Mod", is_staff=True)
    assert client.get("/status").url == "/accounts/login/?next=/status"
    assert [each.get("/status").status_code for each in (player, staff)] == [403, 200]
    assert [each.get("/status/backup").status_code for each in (player, staff)] == [403, 403]
    assert [("/status" in each.get("/guide").text) for each in (player, staff)] == [False, True]
    page = staff.get("/status")
    assert "Nothing needs your attention." in page.text
    assert version() in page.text
    assert "Download" not in page.text
    assert "no-store" in page.headers["Cache-Control"]


def test_it_counts_each_days_players_games_and_sign_ups(healthy):
    now, deal = timezone.now(), numbered_deal(1)
    staff = client_of("Mod", is_staff=True, date_joined=now - timedelta(30))
    ann = User.objects.create_user("Ann", date_joined=now - timedelta(29))
    otter = User.objects.create_user("Otter", kind=AccountKind.GUEST)
    for player, days_ago in ((ann, 30), (ann, 29), (ann, 0), (ann, 0), (otter, 0)):
        Game.objects.create(player=player, deal=deal, started_at=now - timedelta(days_ago))
    Game.objects.create(player=rivals.account_for(1), deal=deal, started_at=now)
    Game.objects.create(player=ann, deal=deal, started_at=now, source=Source.RECORD)
    Game.objects.create(player=ann)  # a seat in a room
    activity, quiet = staff.get("/status").context["activity"], (0,) * 28
    assert activity.pop("days")[::29] == (now.date() - timedelta(29), now.date())
    assert activity == {
        "players": (1, *quiet, 2),
        "games": (1, *quiet, 3),
        "sign_ups": (1, *quiet, 1),
    }


def test_each_thing_that_needs_attention_is_named(healthy, admin_client, settings, monkeypatch):
    def problems(**headers):
        return admin_client.get("/status", headers=headers).context["problems"]

    assert problems() == []
    assert "ROUGE_NOIR_PROXIES" in problems(x_forwarded_for="192.0.2.1")[0]
    rotation.saved_backups()[0].path.rename(settings.BACKUP_DIR / "2020-01-01-000000-daily.sqlite3")
    late = "no backup from the last day" if connection.vendor == "sqlite" else "not back itself up"
    assert late in problems()[0]
    settings.DAILY_BACKUPS, settings.CONTACT, settings.RATE_LIMITS = 0, "", False
    monkeypatch.setattr(rotation, "SPARE_BYTES", 10**18)
    Heartbeat.objects.update(seen_at=timezone.now() - timedelta(seconds=16))
    monkeypatch.setitem(sys.modules, "numba", None)
    Deal.objects.all().delete()
    expected = (
        "back itself up",
        "too full",
        "No worker",
        "No deal",
        "RATE_LIM",
        "numba",
        "CONTACT",
    )
    assert all(words in said for words, said in zip(expected, problems(), strict=True))


def test_it_shows_who_is_online_in_any_process(cluster, redis):
    here, there = cluster
    staff, ada, _offline = here.person("Mod"), there.player("Ada"), here.player("Bo")
    with here.database():
        User.objects.filter(username="Mod").update(is_staff=True)
    tab = ada.game_socket(ada.new_game())
    page = eventually(lambda: "Online now: 1" in (text := staff.get("/status").text) and text)
    assert ("/players/Ada" in page, "/players/Bo" in page) == (True, False)
    tab.close()
    eventually(lambda: "Online now: 0" in staff.get("/status").text)
    redis.stop()
    eventually(lambda: "Redis is out of reach" in staff.get("/status").text)
    redis.start()
