"""A program gets English unless it asks for another language, and what is shared always does."""

import re

import pytest
from django.utils import translation

from games.core.errors import TooMany
from games.core.http.throttle import throttle
from games.core.text.words import worded
from rouge_noir.api import api
from tests.support.races import post, seated

FRENCH = {"Accept-Language": "fr"}
ROUTES = [
    (method.upper(), path)
    for path, methods in api.get_openapi_schema(path_prefix="/api/v1/")["paths"].items()
    for method in methods
]
# Pydantic describes a malformed field, and has only English.
BAD_FIELD = re.compile(r"(The body|[\w.]+): (Field required|Input should)")


def refusal_in_both(client, method, path, body=None):
    """None unless it is refused."""
    english = client.request(method, path, json=body)
    if not english.is_client_error:
        return None
    french = client.request(method, path, json=body, headers=FRENCH)
    assert french.status_code == english.status_code, path
    return english.json()["detail"], french.json()["detail"]


def test_every_route_and_socket_refuses_in_english_unless_asked_for_french(site):
    host, program, stranger = site.player(), site.player(), site.visitor()
    race, [race_game] = seated(host)
    theirs, mine = host.new_game(deal="1"), program.new_game(deal="1")
    stranger.headers["Authorization"] = "Bearer rn_unknown"
    known = {"race_id": race, "day": "2001-01-01", "kind": "hint", "difficulty": "nothing"}
    heard = set()

    for method, route in ROUTES:
        heard.add(refusal_in_both(stranger, method, re.sub(r"{\w+}", "x", route)))
        # Left out: what would succeed and change the rest, such as joining or a quick match.
        if "{" in route and not route.endswith("/join"):
            for ids in ({}, known | {"game_id": theirs}, known | {"game_id": race_game}):
                path = re.sub(r"{(\w+)}", lambda name, ids=ids: ids.get(name[1], "nothing"), route)
                heard.add(refusal_in_both(program, method, path, {}))
    for client, method, path, body in [
        (program, "GET", "/nothing", None),
        (program, "PUT", "/games", None),
        (program, "GET", "/daily/leaderboard?period=2999-01", None),
        (program, "POST", "/games", {"deal": "1", "moves": ["t1-t2"]}),
        (program, "POST", "/games", {"deal": "1", "moves": ["deal"] * 20_000}),
        (program, "POST", "/records/read", {"file": "x"}),
        (program, "POST", f"/ghosts/{mine}/race", None),
        (host, "POST", f"/races/{race}/start", None),
        (host, "POST", f"/races/{race}/rematch", None),
        (host, "DELETE", f"/games/{race_game}", None),
    ]:
        heard.add(refusal_in_both(client, method, f"/api/v1{path}", body))

    for client, path, message in [
        (stranger, f"games/{mine}", None),
        (program, f"games/{theirs}", None),
        (program, f"games/{mine}", {"type": "undo", "seq": 5}),
        (program, f"games/{mine}", {"type": "move", "seq": 1}),
        (host, f"games/{race_game}", {"type": "move", "seq": 1, "move": "deal"}),
        *((program, f"{kind}/nothing", None) for kind in ("games", "races", "watch", "nothing")),
        (program, "leaderboards/nothing", None),
        (program, "standings/nothing/nothing", None),
        (program, "races", {"type": "move"}),
    ]:
        token = {"Authorization": client.headers["Authorization"]}
        both = [client.socket(f"/ws/v1/{path}", **token, **asked) for asked in ({}, FRENCH)]
        for socket in both if message else ():
            socket.send(**message)
        heard.add(tuple(s.until(lambda m: m["type"] == "refused")["message"] for s in both))

    french_for = {pair[0]: pair[1] for pair in heard if pair and not BAD_FIELD.match(pair[0])}
    assert [english for english, french in french_for.items() if english == french] == []
    assert french_for["There was no challenge on 1 January 2001."] == (
        "Il n’y a pas eu de défi le 1er janvier 2001."
    )
    assert french_for["Move 1, “t1-t2”, cannot be played. The 6♥ needs a black 7."].endswith(
        "Le 6 de ♥ se pose sur un 7 noir."
    )
    assert french_for.keys() >= {
        "Sign in, or send a valid API token.",
        "There is no such route. /api/v1/docs lists them.",
        "This route does not take that method.",
        "There is no such game.",
        "This game is another player's.",
        "This game is still in play, so only its player can see it.",
        "This game has not started yet.",
        "An earlier action did not arrive, so this one was not played.",
        "move: A move needs its notation, as in t3-t7.",
        "Only a practice game can be deleted: others’ places rest on this one.",
        "Only a finished game has a ghost.",
        "There is no such race. A room closes once everyone has left it.",
        f"Only the host, {host.name}, can start this race.",
        "A race needs two players. Share its link with a friend.",
        "This race has not finished yet.",
        "Join the race first.",
        "No player has that name.",
        "That day has not begun yet.",
        "A period is written as 2026-05-03, 2026-W18, 2026-05 or all.",
        "The coach has no such question. It may have expired, so ask again.",
        "This live link has been turned off, or never existed.",
        "There is no such way to play.",
        "file: This is not Base64.",
    }


def test_a_feed_is_english_for_all_and_has_the_facts_behind_its_words(site):
    host, reader = site.player(), site.visitor()
    host.headers.update(FRENCH)
    game = host.new_game(deal="7")
    key = post(host, f"/games/{game}/watch")["url"].rpartition("/")[2]
    race = post(host, "/races", listed=True)

    def follow(path, kind):
        socket = reader.socket(f"/ws/v1/{path}", **FRENCH)
        return socket, socket.until(lambda message: message["type"] == kind)

    room, state = follow(f"races/{race['id']}", "race")
    assert race["title"] == f"Course chez {host.name}"
    assert (state["title"], state["host"]) == (f"{host.name}’s race", host.name)
    lobby = reader.socket("/ws/v1/races", **FRENCH)
    rooms = lobby.until(lambda message: race["id"] in str(message))["waiting"]
    [listed] = [each for each in rooms if each["id"] == race["id"]]
    assert (listed["title"], listed["host"]) == (state["title"], host.name)
    board = follow("leaderboards/2020-W19", "leaderboard")[1]
    assert (board["title"], board["first_day"]) == ("Week of 4 May 2020", "2020-05-04")
    link, watched = follow(f"watch/{key}", "game")
    assert (watched["title"], watched["deal"], watched["origin"]) == ("Deal 7", "7", None)

    host.delete(f"/api/v1/games/{game}/watch")
    post(host, f"/races/{race['id']}/leave")
    assert link.until(lambda message: message["type"] == "gone") == {
        "type": "gone",
        "code": "link_off",
        "message": "This live link has been turned off, or never existed.",
    }
    gone = room.until(lambda message: message["type"] == "gone")
    assert (gone["code"], gone["message"][:22]) == ("no_race", "There is no such race.")


def test_a_title_follows_the_reader_but_downloads_do_not(site):
    player, browser = site.player(), site.visitor()
    game = player.new_game(deal="7")
    browser.cookies["rouge_noir_session"] = player.session_key()
    browser.headers.update(FRENCH)
    record = f"/api/v1/games/{game}/record"

    assert player.get(f"/api/v1/games/{game}").json()["title"] == "Deal 7"
    assert browser.get(f"/api/v1/games/{game}").json()["title"] == "Donne 7"
    assert browser.get("/account/data").json()["games"][0]["title"] == "Deal 7"
    assert browser.get(record).text == player.get(record).text
    assert "rouge-et-noir-deal-7.txt" in browser.get(record).headers["Content-Disposition"]


@pytest.mark.parametrize(
    ("seconds", "english", "french"),
    [
        (1, "1 second", "1 seconde"),
        (59, "59 seconds", "59 secondes"),
        (60, "1 minute", "1 minute"),
        (241, "5 minutes", "5 minutes"),
    ],
)
def test_a_throttle_words_its_wait_when_it_is_read(db, settings, seconds, english, french):
    settings.RATE_LIMITS = True
    with translation.override("fr"), pytest.raises(TooMany) as refusal:
        throttle("key", limit=0, seconds=seconds, message="Stop.")

    assert worded(refusal.value, "en-gb") == f"Stop. Try again in {english}."
    assert worded(refusal.value, "fr") == f"Stop. Réessayez dans {french}."
