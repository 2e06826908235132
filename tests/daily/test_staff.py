"""Strikes, bans, and the commands that check and rebuild the tables."""

from io import StringIO

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db.models import F

from games.daily.models import Challenge, MovesTally, Standing, Tally
from games.play.models import Game
from tests.support.dailies import hold_challenge, post_result

PERIODS = ("2026-03-04", "2026-W10", "2026-03", "all")


@pytest.fixture
def win(clock, ann, bob):
    post_result(hold_challenge(), bob.user, 2)
    return post_result(hold_challenge(), ann.user, 104)


def ranks(viewer):
    """The same in every table."""
    tables = [viewer.table(period) for period in PERIODS]
    [rows] = {tuple((row["rank"], row["player"]) for row in table["entries"]) for table in tables}
    assert {table["total"] for table in tables} == {len(rows)}
    return list(rows)


def act(staff, model, action, record):
    return staff.post(f"/admin/{model}/", {"action": action, "_selected_action": [record.pk]})


def test_the_tables_follow_a_strike_and_its_repeal(win, ann, bob, new_player):
    staff = new_player("staff", is_staff=True, is_superuser=True)
    for _ in range(2):
        act(staff, "daily/attempt", "strike", win)
        assert ranks(bob) == [(1, "bob")]
    own = ann.get("/api/v1/daily").json()["attempt"]
    assert (own["struck"], own["rank"]) == (True, None)
    assert ann.start() == win.game_id, "a strike grants no second attempt"
    assert "Result struck." in staff.get(f"/admin/daily/attempt/{win.pk}/history/").text
    act(staff, "daily/attempt", "restore", win)
    assert ranks(bob) == [(1, "ann"), (2, "bob")]


def test_the_tables_follow_a_ban_and_an_unban(win, ann, bob, new_player):
    staff = new_player("staff", is_staff=True, is_superuser=True)
    act(staff, "accounts/user", "ban", ann.user)
    assert ranks(bob) == [(1, "bob")]
    act(staff, "accounts/user", "unban", ann.user)
    assert ranks(bob) == [(1, "ann"), (2, "bob")]


def test_staff_who_may_only_look_cannot_strike(win, bob, new_player):
    staff = new_player("staff", is_staff=True)
    staff.user.user_permissions.add(
        Permission.objects.get(codename="view_attempt", content_type__app_label="daily")
    )
    assert "ann" in staff.get("/admin/daily/attempt/?q=ANN").text
    act(staff, "daily/attempt", "strike", win)
    assert ranks(bob) == [(1, "ann"), (2, "bob")]


def audit():
    report = StringIO()
    try:
        call_command("audit", stdout=report)
    except CommandError:
        return report.getvalue()
    return "clean"


def add_stranger(player):
    Standing.objects.create(period="all", player=player, score=9, days=1, wins=0, moves=0, ms=0)
    Tally.objects.create(period="all", score=9, players=1)


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (lambda _: Standing.objects.filter(period="2026-03-04").update(ms=1), "2026-03-04 differs"),
        (lambda _: Standing.objects.filter(period="2026-03").delete(), "2026-03 differs"),
        (lambda _: Tally.objects.filter(period="all").update(players=F("players") + 1), "counts"),
        (lambda _: MovesTally.objects.all().delete(), "counts"),
        (lambda _: Game.objects.update(struck=True), "all differs"),
        (add_stranger, "lists a player who made no attempt"),
    ],
)
def test_audit_finds_a_damaged_table_and_recount_mends_it(
    transactional_db, win, new_player, damage, report
):
    assert audit() == "clean"
    damage(new_player("stranger").user)
    assert report in audit()
    call_command("recount", stdout=StringIO())
    assert audit() == "clean"


def test_audit_finds_changed_terms_and_a_changed_fingerprint(transactional_db, win):
    Game.objects.update(undo_policy="unlimited")
    Challenge.objects.update(fingerprint="0" * 64)
    report = audit()
    assert "terms are not those of its contest" in report
    assert "does not match the fingerprint" in report
