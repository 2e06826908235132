"""A player's clubs in the daily: who sees what, and the link that brings a friend in."""

import json
import re
from datetime import UTC, datetime

import time_machine

from games.accounts.models import User
from games.clubs.models import Club
from games.contests.contest import set_held
from tests.support.clubs import Person, club_of
from tests.support.dailies import hold_challenge, post_result


def data_in(page, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', page.text)[1])


def shown_tab(page):
    return re.search(r'data-part="tables".*?aria-current="page"[^>]*>(.*?)<', page.text, re.S)[1]


def place_in(table):
    return table["place"] and tuple(table["place"][key] for key in ("rank", "of", "joint"))


def test_members_alone_see_a_clubs_guests_and_who_has_yet_to_play(ann, bob, zoe, guest):
    fast, busy = Person("Fast"), Person("busy")
    club, challenge = club_of(ann, bob, guest, fast, busy, listed=True), hold_challenge()
    for each, cards in ((ann, 3), (guest, 3), (zoe, 9)):
        post_result(challenge, each.user, cards)
    set_held(post_result(challenge, fast.user, 5).game, True)
    post_result(challenge, busy.user, 5, resign=False)
    route = f"/clubs/{club.pk}/leaderboard"

    table = ann.read(route)
    assert [row["player"] for row in table["guests"]] == ["Merry Otter"]
    assert (table["yet_to_play"], table["remaining"]) == (["Bob", "busy"], 2)
    assert place_in(table) == (1, 1, False), "a guest takes nobody's place"
    assert place_in(guest.read(route)) == (1, 2, True)
    assert place_in(bob.read(route)) is None

    outside = zoe.read(route)
    assert (outside["total"], outside["guests"], outside["yet_to_play"]) == (1, [], [])
    week = ann.read(route, period=f"{challenge.day:%G-W%V}")
    assert (week["total"], week["guests"], week["yet_to_play"]) == (1, [], [])


def test_my_clubs_come_first_among_the_dailys_tables(ann, bob, zoe):
    hold_challenge()
    later, first = club_of(ann, bob, name="zebras"), club_of(bob, ann, name="<b>Aces")
    assert shown_tab(ann.get("/daily")) == "&lt;b&gt;Aces"
    assert shown_tab(ann.get("/daily", {"club": later.pk})) == "zebras"
    assert shown_tab(ann.get("/daily", {"players": "people"})) == "Everyone"

    links = [each["invitation_url"] for each in data_in(ann.get("/daily"), "board")["clubs"]]
    assert links == [None, later.invitation_url()], "only an organiser has the link"
    assert "Aces" not in zoe.get("/daily", {"club": first.pk}).text
    bob.do(f"/clubs/{first.pk}/close")
    assert shown_tab(ann.get("/daily")) == "zebras"


def test_comparing_with_friends_twice_makes_one_club(ann, bob, guest):
    hold_challenge()
    assert "Compare with friends" in ann.get("/daily").text
    first, second = (ann.do("/my-clubs/friends") for _ in range(2))
    assert (first["name"], first["listed"]) == ("Ann and friends", False)
    assert first == second
    assert Club.objects.count() == 1
    assert "Compare with friends" not in ann.get("/daily").text
    bob.accept(Club.objects.get())
    assert 'id="compare"' in bob.get("/daily").text, "a friend can go on to invite their own"
    assert guest.refusal("/my-clubs/friends")[0] == 403


def test_the_link_opens_todays_challenge_and_joins_nobody_by_itself(ann, bob, zoe, client):
    club, challenge = club_of(ann, zoe), hold_challenge()
    link = f"{club.invitation_url()}?next=/daily"
    for reader in (client, bob):
        page = reader.get(f"{link}.").text
        assert str(challenge) in page
        assert "Join and play" in page
        assert "Zoë" not in page
    assert club.members().count() == 2
    assert ann.get(link).url == f"/daily?club={club.pk}"

    post_result(challenge, bob.user, 0)
    assert "Join the club" in bob.get(link).text
    ann.do(f"/clubs/{club.pk}/remove", player=zoe.user.username)
    assert "An organiser removed you" in zoe.get(link).text


@time_machine.travel(datetime(2026, 3, 4, 12, tzinfo=UTC))
def test_the_front_page_leads_with_the_challenge_and_yesterdays_place_until_it_is_played(db):
    ann, bob = Person("Ann"), Person("Bob")
    club_of(ann, bob)
    yesterday, today = hold_challenge(1), hold_challenge()
    for challenge, each, cards in ((yesterday, ann, 1), (yesterday, bob, 5), (today, bob, 0)):
        post_result(challenge, each.user, cards)
    game = ann.do("/games", deal="1")["id"]

    def front():
        page = ann.get("/")
        placed = data_in(page, "placed")
        leads = page.text.index('id="daily-panel"') < page.text.index(f'data-game="{game}"')
        return leads, placed["is_today"], place_in(placed["clubs"][0])

    assert front() == (True, False, (2, 2, False))
    post_result(today, ann.user, 3)
    assert front() == (False, True, (1, 2, False))


def test_a_later_page_of_a_clubs_table_says_where_it_starts(ann, club):
    """The script puts the guests among the first page's rows only."""
    challenge = hold_challenge()
    for number in range(26):
        player = User.objects.create_user(f"player{number}")
        club.memberships.create(player=player)
        post_result(challenge, player, 0)
    pages = (ann.get(club.get_absolute_url(), {"page": number}) for number in (1, 2))
    tables = [data_in(page, "daily-data") for page in pages]
    assert [(each["offset"], len(each["entries"])) for each in tables] == [(0, 25), (25, 1)]
