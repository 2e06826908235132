"""Making, joining, organising and leaving a club."""

import pytest
from django.contrib.auth.models import Permission

from games.clubs import members
from games.clubs.models import Club
from games.tournaments.models import Tournament
from tests.support.clubs import Person, club_of, finished_tournament
from tests.support.dailies import hold_challenge


def roles(reader, club):
    members = reader.read(f"/clubs/{club.pk}/members")["members"]
    return {each["player"]: each["role"] for each in members}


def test_a_club_is_private_and_only_organisers_have_its_link(ann, bob, club, client):
    assert ann.read(f"/clubs/{club.pk}") == {
        "id": club.pk,
        "url": f"/clubs/{club.pk}",
        "name": "Thursday Circle",
        "listed": False,
        "closed": False,
        "members": 2,
        "role": "organiser",
        "season": 1,
        "listing": None,
        "invitation": club.invitation,
        "invitation_url": f"/clubs/join/{club.invitation}",
    }
    assert club.invitation in ann.get(f"/clubs/{club.pk}").text
    for path in (f"/clubs/{club.pk}", f"/api/v1/clubs/{club.pk}", "/api/v1/my-clubs"):
        assert club.name in bob.get(path).text
        assert club.invitation not in bob.get(path).text
    assert client.get("/api/v1/clubs").json() == {"total": 0, "clubs": []}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  L’Écarté \u200b de\tLille ", "L'Écarté de Lille"),
        ("Mum & Dad!", "Mum & Dad!"),
        ("東京クラブ", "東京クラブ"),
        ("x" * 60 + "  ", "x" * 60),
    ],
)
def test_a_name_is_tidied(ann, typed, kept):
    assert ann.do("/clubs", name=typed)["name"] == kept


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((each, "at least one letter") for each in ("", " \u200b", "!!", "a\0b")),
        *((each, "at most 60 characters") for each in ("x" * 61, "x" * 999, "\ufdfa" * 9)),
        ("The shit club", "could offend"),
    ],
)
def test_a_bad_name_is_refused_when_making_and_renaming(ann, club, typed, reason):
    for route, method in (("/clubs", "post"), (f"/clubs/{club.pk}", "patch")):
        status, detail = ann.refusal(route, method, name=typed)
        assert status == 422
        assert reason in detail
    assert [each.name for each in Club.objects.all()] == [club.name]


def test_a_name_stays_text_on_every_page(ann, client):
    club = club_of(ann, name='"><script>alert(1)</script>', listed=True)
    finished_tournament(club, {ann.user: 1})
    hold_challenge()
    pages = [f"/clubs/{club.pk}{end}" for end in ("", "/members", "/seasons/1", "/tournaments")]
    texts = [ann.get(path).text for path in ("/daily", "/clubs", "/clubs/tournaments", *pages)]
    links = [club.invitation_url() + end for end in ("", "?next=/daily")]
    for text in [*texts, *(client.get(link).text for link in links)]:
        assert "&quot;&gt;&lt;script&gt;alert(1)" in text
        assert "<script>alert" not in text


def test_a_renewed_link_stops_the_old_one_and_keeps_the_members(ann, bob, zoe, club):
    new = ann.do(f"/clubs/{club.pk}/invitation")["invitation"]

    assert zoe.accept(club).status_code == zoe.get(club.invitation_url()).status_code == 404
    assert zoe.read(f"/club-invitations/{new}") == {
        "name": club.name,
        "members": 2,
        "listed": False,
    }
    for pasted in (new, f"{new.upper()}."):
        assert zoe.do(f"/club-invitations/{pasted}")["members"] == 3


def test_an_invitation_leads_a_member_on_but_only_to_a_tournament(bob, club, client):
    link = club.invitation_url()
    assert f'<meta property="og:title" content="{club.name}">' in client.get(link).text
    assert club.pk not in client.get(link).text
    event = finished_tournament(club, {}).get_absolute_url()
    assert bob.get(link, {"next": event})["Location"] == event
    for elsewhere in ("//elsewhere.invalid", "/tournaments/abc"):
        assert bob.get(link, {"next": elsewhere})["Location"] == club.get_absolute_url()


def test_anyone_can_find_and_join_a_listed_club(ann, bob, zoe, club, client):
    ann.do(f"/clubs/{club.pk}", "patch", listed=True, name="Écarté du jeudi")
    bob.do(f"/clubs/{club.pk}/listing")
    club_of(zoe, name="Small", listed=True)

    def found(search):
        clubs = client.get("/api/v1/clubs", {"search": search}).json()["clubs"]
        return [each["name"] for each in clubs]

    assert found("") == ["Écarté du jeudi", "Small"]
    assert found(" écarté ") == ["Écarté du jeudi"]
    assert found("%") == found("\0") == []
    assert club.invitation not in client.get(f"/clubs/{club.pk}").text
    assert zoe.do(f"/clubs/{club.pk}/join")["role"] == "member"


@pytest.mark.parametrize(
    ("route", "method", "body"),
    [
        ("", "patch", {"listed": True}),
        *((route, "post", {}) for route in ("/close", "/invitation", "/season")),
        *((route, "post", {"player": "Ann"}) for route in ("/remove", "/readmit", "/organisers")),
    ],
)
def test_a_plain_member_cannot_organise(bob, club, route, method, body):
    refused = bob.refusal(f"/clubs/{club.pk}{route}", method, **body)
    assert refused == (403, "Only an organiser of the club can do that.")


def test_a_removed_member_stays_out_until_readmitted(ann, bob, club):
    evening = ann.do("/tournaments", name="Evening", club=club.pk)["id"]
    bob.do(f"/tournaments/{evening}/join")
    for _ in range(2):
        ann.do(f"/clubs/{club.pk}/remove", player=" bob ")

    assert ann.read(f"/tournaments/{evening}")["standings"] == []
    assert bob.get(f"/clubs/{club.pk}").status_code == 404
    assert bob.accept(club).status_code == 403
    assert "An organiser removed you" in bob.get(club.invitation_url()).text
    assert ann.read(f"/clubs/{club.pk}/members")["removed"] == ["Bob"]
    assert ann.refusal(f"/clubs/{club.pk}/remove", player="Ann")[0] == 409
    assert ann.refusal(f"/clubs/{club.pk}/remove", player="Nobody")[0] == 404

    ann.do(f"/clubs/{club.pk}/readmit", player="Bob")
    assert roles(ann, club) == {"Ann": "organiser"}
    assert bob.accept(club).status_code == 200


def test_the_role_is_shared_and_never_given_up_by_all(ann, bob, club):
    route = f"/clubs/{club.pk}/organisers"
    assert ann.refusal(route, player="Ann", organiser=False)[0] == 409
    ann.do(route, player="Bob")
    bob.do(route, player="Ann", organiser=False)
    assert roles(ann, club) == {"Bob": "organiser", "Ann": "member"}


def test_a_guest_can_be_a_member_but_not_an_organiser(ann, guest, club, settings):
    assert guest.refusal("/clubs", name="Mine")[0] == 403
    settings.GUESTS = False
    assert guest.accept(club).status_code == 403
    settings.GUESTS = True
    assert guest.accept(club).status_code == 200
    assert club.name in guest.get("/clubs").text
    assert ann.refusal(f"/clubs/{club.pk}/organisers", player=guest.user.username)[0] == 409


def test_the_longest_standing_account_takes_over(ann, bob, zoe, guest):
    club = club_of(ann, guest, zoe, bob)
    ann.do(f"/clubs/{club.pk}/leave")
    assert roles(bob, club) == {
        "Zoë O'Neill": "organiser",
        "Bob": "member",
        "Merry Otter": "member",
    }


def test_a_club_with_no_tournament_is_deleted_when_closed_or_emptied(ann, bob, club):
    ann.do(f"/clubs/{club.pk}/close")
    bob.do(f"/clubs/{club_of(bob).pk}/leave")
    assert not Club.objects.exists()


def test_a_closed_club_is_read_only_and_its_weekly_tournament_stops(ann, bob, zoe, club, tomorrow):
    ann.do(f"/clubs/{club.pk}", "patch", listed=True)
    finished_tournament(club, {bob.user: 2})
    weekly = ann.do("/tournaments", name="Weekly", club=club.pk, weekly=True, starts_at=tomorrow)

    ann.do(f"/clubs/{club.pk}/close")

    stopped = Tournament.objects.get(pk=weekly["id"])
    assert (stopped.cancelled, stopped.repeat_at) == (True, None)
    assert bob.read(f"/clubs/{club.pk}/season")["me"]["points"] == 2
    assert "This club is closed" in bob.get(f"/clubs/{club.pk}").text
    assert club.name not in bob.get("/").text
    assert zoe.accept(club).status_code == zoe.get(f"/clubs/{club.pk}").status_code == 404
    assert ann.refusal(f"/clubs/{club.pk}", "patch", listed=True) == (409, "This club is closed.")
    assert ann.send("/tournaments", name="More", club=club.pk).status_code in (403, 409)


def test_each_limit_is_refused(ann, bob, zoe, club, monkeypatch, settings):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(members, "MEMBERS", 2)
    assert zoe.accept(club).json()["detail"] == "This club is full: a club can have 2 members."
    assert bob.accept(club).status_code == 200

    for _ in range(members.CLUBS_PER_PLAYER - 1):
        club_of(ann)
    too_many = "A player can be in 20 clubs. Leave one first."
    assert ann.refusal("/clubs", name="More") == (409, too_many)
    assert ann.accept(club_of(zoe)).json()["detail"] == too_many

    settings.RATE_LIMITS = True
    statuses = [bob.send("/clubs", name="Mine").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_staff_can_unlist_a_club(ann, client):
    club, staff = club_of(ann, listed=True), Person("Sam")
    staff.user.is_staff = True
    staff.user.save()
    staff.user.user_permissions.set(Permission.objects.filter(codename="change_club"))

    staff.post("/admin/clubs/club/", {"action": "unlist", "_selected_action": club.pk})

    assert client.get(club.get_absolute_url()).status_code == 404
