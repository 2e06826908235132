import json
import re


def test_each_socket_of_a_game_is_refused_in_its_own_language(site):
    player = site.player()
    path = f"/ws/v1/games/{player.new_game(deal='1')}"
    tabs = [
        player.socket(path, **{"Accept-Language": "fr"}),
        player.socket(path, **{"Accept-Language": "fr", "Cookie": "rouge_noir_language=en-gb"}),
        player.socket(path),
    ]

    def refusals(message):
        for tab in tabs:
            tab.raw.send(json.dumps(message))
        return [tab.receive()["message"] for tab in tabs]

    for tab in tabs:
        tab.receive()
    assert refusals({"type": "move", "seq": 1, "move": "t1-t2"}) == [
        "Le 6 de ♥ se pose sur un 7 noir.",
        *["The 6♥ needs a black 7."] * 2,
    ]
    assert refusals([]) == [
        "Un message doit être un objet JSON.",
        *["A message is a JSON object."] * 2,
    ]


def test_a_server_compiles_its_catalogues_and_serves_translated_modules_for_good(site):
    visitor = site.visitor()
    page = visitor.get("/play", headers={"Accept-Language": "fr"}).text
    modules = [visitor.get(name) for name in re.findall(r"/static/\w+/dist-fr/[^\"]+", page)]
    module = next(each for each in modules if '"Stock":"Talon"' in each.text)

    assert "Aller au contenu" in page
    assert not any("Retour à la table" in each.text for each in modules)
    assert "immutable" in module.headers["Cache-Control"]
    assert module.headers["Content-Encoding"] == "br"

    data = visitor.get(module.url.join("../../js/coach/winnable.json"))
    assert data.headers["Content-Encoding"] == "br"
