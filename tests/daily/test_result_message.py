"""A finished game's one message, and pages that are never behind it, on real servers."""

import json
import re
from functools import partial
from unittest.mock import ANY

import pytest

from games.accounts.models import User
from games.contests.contest import set_held, set_struck
from games.moderation import decisions
from games.play.models import Game
from games.play.submitting import end_game
from tests.support.accounts import PASSWORD, browser_of, submit
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge


def start(player):
    game_id = player.post("/api/v1/daily/attempt").raise_for_status().json()["id"]
    return game_id, player.game_socket(game_id)


def result_on(socket):
    socket.send(type="result")
    return socket.until(lambda message: message["type"] == "result")


def data_in(page, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', page.text)[1])


def expect_at(sites, player, own, listed, streak):
    for site in sites:
        board = data_in(player.get(f"{site.url}/daily"), "board")
        assert (board["me"] and board["me"]["player"]) == own
        assert [row["player"] for row in board["entries"]] == listed
        assert player.get(f"{site.url}/api/v1/daily").json()["streak"]["current"] == streak


def test_one_message_says_what_four_routes_do_and_only_once_the_game_is_over(new_site):
    site = new_site()
    with site.database():
        challenge = hold_challenge()
        set_results(challenge.deal, 0, 2, 3, 4, 5)
    ann, bob = site.person("ann"), site.person("bob")
    game_id, socket = start(ann)
    assert result_on(socket) == {"type": "result", "game": None}

    socket.ask(type="resign", seq=1)
    times = dict.fromkeys(("created_at", "finished_at"), ANY)  # a route cuts them to milliseconds
    table = ann.get("/api/v1/daily/leaderboard", params={"players": "people"}).json()
    assert result_on(socket) == {
        "type": "result",
        "game": ann.get(f"/api/v1/games/{game_id}").json() | times,
        "leaderboard": table | {"entries": []},
        "clubs": [],
        "make_up": None,
        "streak": ann.get("/api/v1/daily").json()["streak"],
        "computers": ann.get(f"/api/v1/daily/days/{challenge.key}").json()["computers"],
        "suggestions": ann.get("/api/v1/daily/suggestions").json(),
    }
    assert len(socket.last["computers"]) == len(socket.last["game"]["place"]["computers"]) == 5

    start(bob)[1].act("resign")
    later = socket.until(lambda message: message.get("total") == 2)
    assert (later["me"]["player"], later["me"]["place"]["of"]) == ("ann", 2)


def test_a_practice_game_has_a_result_in_its_sockets_language(site):
    ann = site.person()
    socket = ann.socket(f"/ws/v1/games/{ann.new_game(deal='1')}", **{"Accept-Language": "fr"})
    socket.receive()
    socket.act("resign")
    assert result_on(socket).keys() == {"type", "game"}
    assert socket.last["game"]["title"] == "Donne 1"


@pytest.mark.parametrize("mark", [set_struck, set_held])
def test_no_process_shows_a_stale_or_anothers_result_though_none_is_told(new_site, mark):
    """There is no Redis, and this process makes the changes, as a command or a worker would."""
    first = new_site()
    sites = first, new_site(beside=first)
    with first.database():
        hold_challenge()
        staff = User.objects.create_superuser("staff")
    ann, bob = first.person("ann"), first.person("bob")

    expect = partial(expect_at, sites)
    expect(ann, None, [], 0)
    game_id, socket = start(ann)
    socket.act("resign")
    expect(ann, "ann", ["ann"], 1)
    expect(bob, None, ["ann"], 0)
    for is_marked in (True, False):
        with first.database():
            mark(Game.objects.get(pk=game_id), is_marked)
        listed = [] if is_marked else ["ann"]
        expect(ann, None if is_marked else "ann", listed, int(not is_marked or mark is set_held))
        assert (result_on(socket)["game"]["place"] is None) == is_marked

    with first.database():
        decisions.rename(staff, ann.user, old="ann", new="anna")
    expect(ann, "anna", ["anna"], 1)
    with first.database():
        decisions.ban(staff, ann.user)
    expect(bob, None, [], 0)
    assert ["data-signed-in" in ann.get(site.url).text for site in sites] == [False, False]


def test_a_guests_result_is_the_accounts_on_every_page_as_soon_as_they_sign_in(new_site):
    first = new_site()
    sites = first, new_site(beside=first)
    with first.database():
        hold_challenge()
    ann, guest = browser_of(first, "ann"), browser_of(first, "Merry Otter", guest=True)
    csrf = {"X-CSRFToken": guest.cookies["rouge_noir_csrf"]}
    game_id = guest.post("/api/v1/daily/attempt", headers=csrf).json()["id"]
    with first.database():
        assert end_game(game_id, "resign")
    expect_at(sites, guest, None, [], 1)
    expect_at(sites, ann, None, [], 0)

    signed_in = submit(guest, "/accounts/login/", login="ann", password=PASSWORD)
    expect_at(sites, guest, None, [], 0)
    submit(guest, signed_in.headers["Location"])
    for browser in (guest, ann):
        expect_at(sites, browser, "ann", ["ann"], 1)
        for site in sites:
            result = data_in(browser.get(f"{site.url}/daily"), "result")
            assert (result["game"], result["rank"], result["as_guest"]) == (game_id, 1, False)


def test_no_process_shows_a_stale_result_while_redis_is_down(cluster, redis):
    with cluster[0].database():
        hold_challenge()
    ann = cluster[0].person("ann")
    game_id, socket = start(ann)
    expect_at(cluster, ann, None, [], 1)

    redis.stop()
    try:
        socket.act("resign")
        assert result_on(socket)["game"]["place"]["rank"] == 1
        expect_at(cluster, ann, "ann", ["ann"], 1)
        with cluster[0].database():
            set_struck(Game.objects.get(pk=game_id), True)
        assert result_on(socket)["game"]["place"] is None
        expect_at(cluster, ann, None, [], 0)
    finally:
        redis.start()
