import json
import re
from datetime import datetime, timedelta

from games.engine import Position, view_of
from tests.support.programs import eventually
from tests.support.races import column, post, race_where, running, seated, stock_only, wind_on

CARD_OR_MOVE = re.compile(r'"[A2-9TJQK][CSHD]"|t\d+-[tfs]')


def test_a_race_from_the_room_to_the_result_gives_no_card_away(site):
    ada, ben, visitor = site.player(), site.player(), site.visitor()
    line = stock_only(site)
    race, games = seated(ada, ben)
    spectator, rival = (who.socket(f"/ws/v1/races/{race}") for who in (visitor, ben))
    first = ada.game_socket(games[0])
    assert (first.last["status"], first.last["view"]) == ("waiting", None)
    race_where(spectator, lambda now: all(column(now, "connected").values()))

    opens_at = datetime.fromisoformat(post(ada, f"/races/{race}/start")["opens_at"])
    second = ben.game_socket(games[1])
    first.until(lambda state: state["view"])
    assert datetime.now(opens_at.tzinfo) >= opens_at - timedelta(milliseconds=1)
    if not second.last["view"]:
        second.until(lambda state: state["view"])
    assert second.last["view"] == first.last["view"]
    assert race_where(spectator, lambda now: now["status"] == "running")["spectators"] == 1

    assert first.play(*line)["status"] == "won"
    first.close()
    for socket in (spectator, rival):
        race_where(socket, lambda now: column(now, "status")[ada.name] == "won")
        assert len(socket.heard) < len(line) / 2, "moves are coalesced"
    eventually(
        lambda: not column(visitor.get(f"/api/v1/races/{race}").json(), "connected")[ada.name]
    )
    pages = [who.get(f"/api/v1/races/{race}").json() for who in (visitor, ben, ada)]
    received = json.dumps([spectator.heard, rival.heard, pages])
    assert not CARD_OR_MOVE.search(received)
    assert ben.socket(f"/ws/v1/games/{games[0]}").close_code() == 4403

    second.act("resign")
    result = race_where(spectator, lambda now: now["status"] == "finished")
    assert column(result, "rank") == {ada.name: 1, ben.name: 2}
    assert result["seed"] not in received


def test_the_deadline_holds_with_nobody_connected(site):
    ada, ben = site.player(), site.player()
    race, games, _ = running(ada, ben)
    wind_on(site, race, timedelta(minutes=20))
    eventually(lambda: ada.get(f"/api/v1/races/{race}").json()["status"] == "finished")
    late = ada.game_socket(games[0]).act("move", move="deal")
    assert (late["code"], late["status"]) == ("finished", "closed")


def test_closing_a_page_is_seen_by_the_ending_and_by_the_rematch(site):
    ada, ben = site.player(), site.player()
    race, games, _ = running(ada, ben)
    page, other_page = (who.socket(f"/ws/v1/races/{race}") for who in (ada, ben))
    ada.game_socket(games[0]).act("resign")
    shown = race_where(page, lambda now: column(now, "status")[ada.name] == "resigned")
    assert shown["can_end_at"] is None
    other_page.close()
    race_where(page, lambda now: now["can_end_at"])
    post(ada, f"/races/{race}/end")

    sequel = post(ada, f"/races/{race}/rematch")["id"]
    race_where(page, lambda now: now["awaited"] == [ben.name])
    page.close()
    eventually(lambda: ada.name in ben.get(f"/api/v1/races/{race}").json()["awaited"])
    post(ben, f"/races/{race}/rematch")
    assert ben.get(f"/api/v1/races/{sequel}").json()["status"] == "waiting"
    race_where(ada.socket(f"/ws/v1/races/{sequel}"), lambda now: now["status"] != "waiting")


def test_the_lobby_and_a_room_hear_that_it_has_closed(site):
    ada, visitor = site.player(), site.visitor()
    lobby = visitor.socket("/ws/v1/races")
    race, [game] = seated(ada, listed=True)
    lobby.until(lambda message: race in str(message))
    room, table = visitor.socket(f"/ws/v1/races/{race}"), ada.game_socket(game)
    hello = room.receive()
    room.send(type="ping")
    assert room.until(lambda message: message["type"] == "pong")["now"] >= hello["now"]
    post(ada, f"/races/{race}/leave")
    lobby.until(lambda message: race not in str(message))
    room.until(lambda message: message["type"] == "gone")
    assert table.close_code() == 4404
    assert visitor.socket(f"/ws/v1/races/{race}").close_code() == 4404


def test_a_live_link_shows_the_players_view_until_it_is_turned_off(site):
    ada, ben, visitor = site.player(), site.player(), site.visitor()
    game = ada.new_game(deal="1")
    route = f"/api/v1/games/{game}/watch"
    assert ada.get(route).json() == {"url": None}
    assert {ben.request(verb, route).status_code for verb in ("GET", "POST", "DELETE")} == {403}
    url = ada.post(route).json()["url"]
    assert ada.post(route).json()["url"] == url

    watcher = visitor.socket(f"/ws/v1{url}")
    assert watcher.until(lambda shown: "view" in shown)["view"] == view_of(Position.deal(1))
    table = ada.game_socket(game)
    state = table.play("t5-t6", "deal")
    assert watcher.until(lambda shown: shown["moves"] == 2)["view"] == state["view"]
    assert watcher.ask(type="move", seq=3, move="deal")["code"] == "malformed"

    ada.delete(route)
    assert watcher.receive()["type"] == "gone"
    assert ada.post(route).json()["url"] != url
    assert visitor.socket(f"/ws/v1{url}").close_code() == 4404
