import pytest


def news(socket, condition):
    return socket.until(lambda message: message["type"] != "hello" and condition(message))


@pytest.mark.parametrize("field", ["same_deal_as", "replaces"])
def test_a_live_link_follows_its_player_and_says_when_they_leave(site, field):
    ann = site.player()
    first = ann.new_game(deal=1)
    table = ann.game_socket(first)
    table.act("move", move="deal")
    link = ann.post(f"/api/v1/games/{first}/watch").json()["url"]
    watcher = site.visitor().socket(f"/ws/v1{link}")
    assert news(watcher, lambda game: game["connected"])["moves"] == 1
    table.close()
    assert news(watcher, lambda game: not game["connected"])["game"] == first

    site.player().new_game(replaces=first)
    second = ann.new_game(**{field: first})
    assert news(watcher, lambda game: game["game"] != first)["game"] == second
    ann.game_socket(second).act("move", move="deal")
    assert news(watcher, lambda game: game["moves"] == 1)["connected"]
    assert ann.get(f"/api/v1/games/{first}/watch").json() == {"url": None}
    ann.delete(f"/api/v1/games/{second}")
    assert news(watcher, lambda message: message["type"] == "gone")
