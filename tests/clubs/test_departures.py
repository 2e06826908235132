"""However a member goes, the others keep their results and the club keeps an organiser."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.accounts.models import User
from games.clubs import members, organising
from games.clubs.audit import club_faults
from games.clubs.models import Club
from games.core.errors import Forbidden
from games.fair_play.own_data import FairPlayData
from games.players.chores import forget_unused_guests
from games.players.deletion import delete_account
from tests.support.accounts import PASSWORD, downloaded, sign_in_and_bring_guest, sign_up
from tests.support.clubs import club_of, finished_tournament


def set_active(person, active):
    person.user.is_active = active
    person.user.save(update_fields=["is_active"])


def table(reader, club):
    rows = reader.read(f"/clubs/{club.pk}/season")["entries"]
    return [(row["rank"], row["kind"], row["points"]) for row in rows]


def sign_in_as(guest, account):
    account.user.set_password(PASSWORD)
    account.user.save()
    assert sign_in_and_bring_guest(guest, account.user.username).status_code == 302


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("leaves", [(1, "person", 2), (2, "person", 1)]),
        ("is deleted", [(1, "deleted", 2), (2, "person", 1)]),
        ("is banned", [(1, "person", 1)]),
    ],
)
def test_the_only_organiser_goes(ann, bob, club, how, expected):
    finished_tournament(club, {ann.user: 2, bob.user: 1})
    match how:
        case "leaves":
            ann.do(f"/clubs/{club.pk}/leave")
        case "is deleted":
            delete_account(ann.user)
        case "is banned":
            set_active(ann, False)

    seen = bob.read(f"/clubs/{club.pk}")
    assert (seen["role"], seen["members"]) == ("organiser", 1)
    assert table(bob, club) == expected
    assert list(club_faults()) == []


def test_a_lifted_ban_gives_everything_back(ann, bob, club):
    finished_tournament(club, {ann.user: 2, bob.user: 1})
    set_active(ann, False)
    set_active(ann, True)
    assert club.has_organiser(ann.user)
    assert table(bob, club) == [(1, "person", 2), (2, "person", 1)]


def test_a_guest_expires(ann, guest, club):
    guest.accept(club)
    finished_tournament(club, {guest.user: 2, ann.user: 1})
    User.objects.filter(pk=guest.user.pk).update(last_login=timezone.now() - timedelta(91))

    forget_unused_guests()

    assert ann.read(f"/clubs/{club.pk}")["members"] == 2
    assert table(ann, club) == [(1, "deleted", 2), (2, "person", 1)]


def test_among_guests_the_first_to_keep_an_account_organises(ann, guest):
    club = club_of(ann, guest)
    ann.do(f"/clubs/{club.pk}/leave")
    assert guest.read(f"/clubs/{club.pk}")["role"] == "member"

    sign_up(guest, "Otter")

    assert guest.read(f"/clubs/{club.pk}")["role"] == "organiser"


def test_signing_in_brings_a_guests_clubs_points_and_removals(ann, bob, zoe, guest):
    new, shared = club_of(ann, guest), club_of(ann, guest, zoe)
    guest_removed, account_removed = club_of(bob, guest), club_of(bob, guest, zoe, name="Barred")
    bob.do(f"/clubs/{guest_removed.pk}/remove", player=guest.user.username)
    bob.do(f"/clubs/{account_removed.pk}/remove", player=zoe.user.username)
    finished_tournament(new, {guest.user: 2})

    sign_in_as(guest, zoe)

    assert "could not take your place in the club “Barred”" in guest.get("/clubs").text
    mine = guest.read("/my-clubs")["clubs"]
    assert {each["id"]: each["members"] for each in mine} == {new.pk: 2, shared.pk: 2}
    assert guest.read(f"/clubs/{new.pk}/season")["me"]["points"] == 2
    assert guest.accept(guest_removed).status_code == 403
    assert list(club_faults()) == []


def test_signing_in_does_not_pass_the_limit_on_clubs(bob, zoe, guest, club, monkeypatch):
    guest.accept(club)
    own = club_of(zoe)
    monkeypatch.setattr(members, "CLUBS_PER_PLAYER", 1)
    sign_in_as(guest, zoe)
    assert [each["id"] for each in guest.read("/my-clubs")["clubs"]] == [own.pk]


def test_the_download_has_my_clubs_and_deleting_erases_them(ann, bob, club):
    other = club_of(ann, bob, name="Renamed since")
    ann.do(f"/clubs/{other.pk}/remove", player="Bob")
    alone = club_of(bob, name="Alone")

    download = downloaded(bob)

    part = json.loads(download)["clubs"]
    mine = [(each["name"], each["organiser"]) for each in part["memberships"]]
    assert (mine, len(part["removals"])) == ([(club.name, False), ("Alone", True)], 1)
    assert other.name not in download
    delete_account(bob.user)
    assert not bob.user.memberships.exists()
    assert not other.removals.exists()
    assert not Club.objects.filter(pk=alone.pk).exists()


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda club, _: club.memberships.update(organiser=False), "it has no organiser"),
        (lambda club, bob: club.removals.create(player=bob), "a removed player is a member"),
        (
            lambda _, bob: User.objects.filter(pk=bob.pk).update(kind="deleted"),
            "a deleted account is a member",
        ),
        (
            lambda club, _: club.seasons.update(ended_at=timezone.now()),
            "its seasons leave a gap or overlap",
        ),
    ],
)
def test_the_audit_reports_a_damaged_club(bob, club, damage, fault):
    said = StringIO()
    call_command("audit", stdout=StringIO())
    damage(club, bob.user)
    with pytest.raises(CommandError, match="Faults in clubs: 1"):
        call_command("audit", stdout=said)
    assert f"Club {club.pk}: {fault}.\n" in said.getvalue()


def test_nothing_is_made_by_an_account_that_is_being_deleted(db, monkeypatch):
    ada = User.objects.create_user("Departing")
    stale, erase = User.objects.get(pk=ada.pk), FairPlayData().erase

    def make_a_club_meanwhile(player):
        organising.make_club(stale, "Meanwhile")
        erase(player)

    steps = iter([make_a_club_meanwhile, erase])
    monkeypatch.setattr(FairPlayData, "erase", lambda _, player: next(steps)(player))
    delete_account(ada)
    with pytest.raises(Forbidden, match="deleted"):
        organising.make_club(stale, "Too late")
    assert (Club.objects.count(), list(club_faults())) == (0, [])
