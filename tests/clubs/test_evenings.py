"""A club and its tournaments, as organisers and members come and go."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.play.models import Game
from games.players.deletion import delete_account
from tests.support.accounts import sign_up
from tests.support.clubs import Person, club_of, finished_tournament
from tests.support.deals import stock_deal
from tests.support.guests import new_guest
from tests.support.tournaments import run_chores


def evening_of(organiser, club, **options):
    return organiser.do("/tournaments", name="Evening", club=club.pk, **options)["url"]


def roles(member, club):
    return {
        each["player"]: each["role"] for each in member.read(f"/clubs/{club.pk}/members")["members"]
    }


@pytest.mark.parametrize("goes", ["leaves", "is deleted", "is banned"])
def test_guests_play_on_when_the_only_organiser_goes_and_no_stranger_takes_over(
    ann, zoe, bob, goes
):
    browser = new_guest()
    guest = Person(user=browser.user)
    club = club_of(ann, guest)
    event = evening_of(ann, club)
    guest.do(f"{event}/join")
    stock_deal(), stock_deal()
    ann.do(f"{event}/start-round")
    ann.do(f"{event}/end-round")
    if goes == "leaves":
        ann.do(f"/clubs/{club.pk}/leave")
    elif goes == "is deleted":
        delete_account(ann.user)
    else:
        ann.user.is_active = False
        ann.user.save()
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        run_chores()
        assert guest.read(event)["round"] == 2

    for stranger in (zoe, bob):
        assert stranger.accept(club).json()["role"] == "member"
    bob.do(f"/clubs/{club.pk}/leave")
    zoe.user.save()
    assert "organiser" not in roles(zoe, club).values()
    assert "This club has no organiser" in zoe.get(club.get_absolute_url()).text
    call_command("audit")
    sign_up(browser, "Cleo")
    assert roles(zoe, club) == {"Cleo": "organiser", zoe.user.username: "member"}
    assert "This club has no organiser" not in zoe.get(club.get_absolute_url()).text


def test_an_organiser_who_is_made_a_member_loses_this_week_and_the_next(ann, bob, club, tomorrow):
    ann.do(f"/clubs/{club.pk}/organisers", player="Bob")
    event = evening_of(bob, club, weekly=True, starts_at=tomorrow)
    ann.do(f"/clubs/{club.pk}/organisers", player="Bob", organiser=False)
    assert bob.refusal(f"{event}/cancel")[0] == 403
    ann.do(f"{event}/cancel")
    run_chores()
    assert not bob.read(f"/tournaments/{ann.read(event)['following']}")["can_organise"]


def test_a_newcomer_who_scans_the_code_is_in_the_round(ann, zoe, club):
    event = evening_of(ann, club)
    page = zoe.get(ann.read(event)["me"]["club_link"])
    assert "Join the club and the tournament" in page.text
    zoe.do(f"/club-invitations/{club.invitation}", tournament=page.context["event"])
    stock_deal()
    ann.do(f"{event}/start-round")
    assert zoe.read(event)["my_game"]


def test_one_who_may_not_play_still_joins_the_club(ann, guest, club):
    event = evening_of(ann, club, guests=False)
    guest.do(f"/club-invitations/{club.invitation}", tournament=event.rpartition("/")[2])
    assert not guest.read(event)["me"]["joined"]
    assert "needs an account" in guest.get(event).text


def test_a_signed_out_member_is_asked_to_sign_in_and_learns_nothing(ann, club, client):
    event = evening_of(ann, club)
    for path in (event, "/tournaments/abcdefghjkmnpq"):
        page = client.get(path)
        assert (page.status_code, "If you are a member, sign in." in page.text) == (404, True)
        assert f'class="button primary" href="/accounts/login/?next={path}"' in page.text


def test_renaming_a_private_club_writes_to_no_game(ann, club):
    finished_tournament(club, {ann.user: 1})
    with CaptureQueriesContext(connection) as queries:
        ann.do(f"/clubs/{club.pk}", "patch", name="Friday Circle", listed=False)
    assert [each["sql"] for each in queries if Game._meta.db_table in each["sql"]] == []


def test_a_season_that_is_kept_follows_each_change(ann, bob, club):
    event = finished_tournament(club, {ann.user: 1, bob.user: 2})

    def season():
        rows = ann.read(f"/clubs/{club.pk}/season")["entries"]
        return [(row["player"][:7], row["wins"]) for row in rows]

    assert season() == [("Bob", 1), ("Ann", 0)]
    delete_account(bob.user)
    assert season() == [("deleted", 1), ("Ann", 0)]
    bob.user.refresh_from_db()
    assert bob.user.username not in ann.get(f"/api/v1/tournaments/{event.pk}/results.csv").text
    ann.do(f"/tournaments/{event.pk}/remove", player=bob.user.username)
    assert "deleted" not in dict(season())


def test_a_club_closes_once_nobody_is_left_who_may_organise_it(ann, guest, zoe):
    club = club_of(ann, guest)
    finished_tournament(club, {})
    ann.do(f"/clubs/{club.pk}/leave")
    assert not zoe.accept(club).json()["closed"]
    guest.do(f"/clubs/{club.pk}/leave")
    assert zoe.read(f"/clubs/{club.pk}")["closed"]
