"""A guest's attempt: outside the tables until the account is kept, and never a second one."""

import pytest
from django.contrib.messages import get_messages

from games.accounts.models import User
from games.contests.audit import differences
from games.contests.contest import contest_named
from games.daily.models import Attempt, Standing
from games.play.models import Game
from games.players.chores import forget_unused_guests
from tests.support.accounts import PASSWORD, sign_in_and_bring_guest, sign_up
from tests.support.deals import stock_deal
from tests.support.guests import ask_to_be_guest
from tests.support.races import until_first_home

DAY = "2026-03-04"


@pytest.fixture
def line(clock):
    """The moves that send today's first card home."""
    deal = stock_deal()
    return until_first_home(deal.solution.split())


@pytest.fixture
def new_guest(new_player, line):
    def make(name):
        client = new_player("unused")
        client.logout()
        client.user.delete()
        ask_to_be_guest(client, name)
        client.user = User.objects.get(username=name)
        return client

    return make


@pytest.fixture
def guest(new_guest):
    return new_guest("Otter")


@pytest.fixture
def ann(new_player, line):
    return new_player("ann", password=PASSWORD)


def finish(player, moves=()):
    game = player.start()
    player.play(game, moves)
    player.act(game, "resign")
    return game


def result(player):
    return player.get(f"/api/v1/daily/days/{DAY}").json()["attempt"]


def names(player, period=DAY):
    return [row["player"] for row in player.table(period)["entries"]]


def sign_in_as_ann(guest):
    return " ".join(map(str, get_messages(sign_in_and_bring_guest(guest, "ann").wsgi_request)))


def assert_audited():
    assert [found for game in Game.objects.all() for found in differences(game)] == []
    rows = list(Standing.objects.order_by("pk").values())
    for player in User.objects.all():
        contest_named("daily").recount(player.pk)
    assert list(Standing.objects.order_by("pk").values()) == rows


@pytest.mark.parametrize(("own", "rival"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_the_place_that_a_guest_is_shown_is_the_one_that_keeping_gives(
    guest, ann, bob, line, own, rival
):
    finish(ann, line if rival else ())
    finish(bob)
    finish(guest, line if own else ())
    shown = result(guest)
    assert (shown["as_guest"], shown["place"], shown["would_place"]["of"]) == (True, None, 3)
    assert guest.table()["would_place"] == shown["would_place"]
    assert result(ann)["place"]["of"] == 2
    assert "Otter" not in names(ann) + names(ann, "all")
    assert_audited()
    sign_up(guest, "Otter")
    kept = result(guest)
    assert (kept["place"], kept["would_place"]) == (shown["would_place"], None)
    assert "Otter" in names(ann, "all")
    assert_audited()


def test_an_attempt_in_play_is_kept_too(guest):
    game = guest.start()
    sign_up(guest, "Zoë")
    guest.act(game, "resign")
    assert names(guest) == ["Zoë"]


@pytest.mark.parametrize("enter", [lambda guest: sign_up(guest, "Otter"), sign_in_as_ann])
@pytest.mark.parametrize(("moment", "rows"), [("01:59", 1), ("02:01", 0)])
def test_a_sealed_table_never_changes(guest, ann, clock, run_chores, enter, moment, rows):
    finish(guest)
    clock(f"2026-03-05 {moment}")
    run_chores()
    enter(guest)
    assert_audited()
    assert (len(names(ann)), len(names(ann, "all"))) == (rows, rows)
    assert result(guest)["as_guest"] == (not rows)


def test_audit_finds_a_guest_who_is_counted(guest):
    game = finish(guest)
    Attempt.objects.update(as_guest=False)
    assert "as a guest's" in differences(Game.objects.get(pk=game))[0]


def test_a_guests_attempt_becomes_the_accounts_only_one(guest, ann):
    game = guest.start()
    sign_in_as_ann(guest)
    assert ann.start() == game
    ann.act(game, "resign")
    assert names(ann) == ["ann"]
    assert_audited()


def test_the_accounts_result_stands_and_the_player_is_told(guest, ann, line):
    own = finish(ann)
    finish(guest, line)
    assert "“Daily, 4 March 2026”, so the one played as Otter could not" in sign_in_as_ann(guest)
    assert (result(guest)["game"], names(ann)) == (own, ["ann"])
    assert_audited()


def test_an_open_attempt_cannot_go_on_with_what_the_guest_saw(guest, ann, line):
    own = ann.start()
    ann.play(own, line)
    guest.start()
    assert "now counts as it stands" in sign_in_as_ann(guest)
    now = result(ann)
    assert (now["game"], now["finished"], now["cards_home"] > 0) == (own, True, True)
    assert not Game.objects.filter(finished_at=None).exists()
    assert_audited()


@pytest.mark.parametrize("unseen", ["guest", "ann"])
def test_an_attempt_whose_cards_were_never_shown_gives_way(guest, ann, unseen):
    blind, seeing = (guest, ann) if unseen == "guest" else (ann, guest)
    blind.post("/api/v1/daily/attempt")
    game = seeing.start()
    assert "could not" not in sign_in_as_ann(guest)
    assert (result(ann)["game"], result(ann)["finished"], Game.objects.count()) == (game, False, 1)
    assert_audited()


def test_an_expired_guest_never_joins_a_table(guest, ann, clock, run_chores):
    finish(guest)
    finish(ann)
    clock("2026-06-10 12:00")
    run_chores()
    forget_unused_guests()
    assert User.objects.get(pk=guest.user.pk).is_deleted
    assert_audited()
    assert names(ann) == ["ann"]


def test_once_guests_are_off_one_must_keep_the_account_to_play(guest, settings):
    settings.GUESTS = False
    assert "Keep your account" in guest.post("/api/v1/daily/attempt").json()["detail"]
    sign_up(guest, "Otter")
    assert guest.post("/api/v1/daily/attempt").status_code == 200


@pytest.mark.parametrize("allowed", [True, False])
def test_a_visitor_is_asked_for_a_nickname_or_else_to_sign_up(client, line, settings, allowed):
    settings.GUESTS = allowed
    page = client.get("/daily").text
    assert ('name="nickname"' in page, "Sign up to play" in page) == (allowed, not allowed)
