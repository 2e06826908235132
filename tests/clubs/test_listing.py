"""A private club is listed only when every member has agreed."""

import pytest

from tests.support.clubs import finished_tournament


@pytest.fixture
def asked(ann, zoe, club):
    zoe.accept(club)
    ann.do(f"/clubs/{club.pk}", "patch", listed=True)
    return f"/clubs/{club.pk}"


def test_it_stays_private_until_the_last_member_agrees(asked, ann, bob, zoe, client):
    assert ann.read(asked)["listing"] == {
        "awaited": ["Bob", "Zoë O'Neill"],
        "remaining": 2,
        "agreed": True,
    }
    for page in ("/", asked):
        assert "List this club?" in bob.get(page).text
    for _ in range(2):
        assert not bob.do(f"{asked}/listing")["listed"]
    assert "List this club?" not in bob.get("/").text
    assert client.get(f"/api/v1{asked}/members").status_code == 404
    assert zoe.do(f"{asked}/listing")["listed"]
    assert client.get(f"/api/v1{asked}/members").json()["total"] == 3


def test_one_refusal_ends_the_request(asked, bob, zoe):
    assert bob.do(f"{asked}/listing", agree=False)["listing"] is None
    assert not zoe.do(f"{asked}/listing")["listed"]
    bob.do(f"{asked}/leave")
    assert not zoe.read(asked)["listed"]


def test_nobody_who_has_left_is_shown(asked, club, ann, bob, zoe, client):
    with_bob = finished_tournament(club, {ann.user: 1, bob.user: 2}).get_absolute_url()
    without = finished_tournament(club, {ann.user: 1, zoe.user: 2}).get_absolute_url()
    zoe.do(f"{asked}/listing")
    bob.do(f"{asked}/leave")
    assert [client.get(page).status_code for page in (with_bob, without)] == [404, 200]
    for page in ("", "/members", "/tournaments", "/seasons/1"):
        shown = client.get(asked + page)
        assert (shown.status_code, "Bob" in shown.text, with_bob in shown.text) == (
            200,
            False,
            False,
        )
    assert "Bob" not in client.get(f"/api/v1{asked}/season").text
    assert "Bob" in ann.get(f"{asked}/seasons/1").text


def test_those_who_joined_a_listed_club_are_not_asked_again(ann, bob, zoe):
    club = f"/clubs/{ann.do('/clubs', name='Open', listed=True)['id']}"
    bob.do(f"{club}/join")
    assert not ann.do(club, "patch", listed=False)["listed"]
    assert ann.do(club, "patch", listed=True)["listed"]
    assert zoe.do(f"{club}/listing", agree=False)["listed"]


def test_the_clubs_page_offers_only_listed_clubs_that_are_not_mine(ann, zoe):
    assert "Clubs open to all" not in zoe.get("/clubs").text
    ann.do("/clubs", name="Open House", listed=True)
    assert "Open House" in zoe.get("/clubs").text
    assert ann.get("/clubs").text.count("Open House") == 1
    assert ann.get("/clubs?search=open").text.count("Open House") == 2
