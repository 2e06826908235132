"""`duel/` is all that a fourth way to play needs. The site has no Redis."""

import json

from games.engine import Move, Position, view_of
from games.engine.cards import parse_cards
from tests.contests.duel.contest import MOVES_LEFT
from tests.support.dailies import hold_challenge
from tests.support.deals import stock_deal


def test_a_duel_with_a_computer_from_a_locked_prefix(new_site):
    site = new_site(DJANGO_SETTINGS_MODULE="tests.contests.duel.settings")
    with site.database():
        hold_challenge()
        deal = stock_deal(1)
    line = deal.solution.split()
    prefix, rest = line[:-MOVES_LEFT], line[-MOVES_LEFT:]
    start = Position.from_deck(parse_cards(deal.deck))
    for move in prefix:
        start = start.play(Move.parse(move))
    ann = site.player("ann")
    duel = ann.post("/duels/start").json()
    game = f"/api/v1/games/{duel['game']}"

    feed = site.visitor().socket(f"/ws/v1/standings/duel/{duel['key']}")
    level = feed.until(lambda message: message["type"] == "duel")["standings"]
    assert [row["cards_home"] for row in level] == [start.cards_home] * 2
    table = ann.game_socket(duel["game"])
    assert (table.last["view"], table.last["moves"]) == (view_of(start), 0)
    assert table.act("undo")["code"] == "illegal"
    table.act("move", move=rest[0])

    first = feed.until(lambda message: message["standings"][0]["status"] == "won")["standings"][0]
    assert (first["kind"], first["cards_home"]) == ("computer", 104)
    assert ann.get(f"{game}/replay").status_code == 403
    for move in rest[1:]:
        table.act("move", move=move)

    replay = site.visitor().get(f"{game}/replay").json()
    assert (replay["title"], replay["mode"], replay["prefix"]) == ("A duel", "duel", prefix)
    assert [action["move"] for action in replay["actions"]] == rest
    assert (replay["score"]["moves"], replay["terms"]["prefix"]) == (MOVES_LEFT, len(prefix))
    assert (replay["place"]["rank"], replay["place"]["of"]) == (1, 1)
    assert replay["place"]["computers"] == [{"level": 1, "outcome": "lost"}]
    ghost = ann.get(f"/api/v1/ghosts/{duel['game']}").json()
    assert ghost["steps"][0]["cards_home"] == start.cards_home
    again = ann.post(f"/api/v1/ghosts/{duel['game']}/race").json()
    assert again["terms"]["prefix"] == len(prefix)
    review = site.visitor().get(f"/games/{duel['game']}/review").text
    assert json.dumps({"prefix": prefix, "moves": rest})[1:] in review
    record = ann.get(f"{game}/record").text
    copy = ann.post("/api/v1/records/import", json={"text": record}).json()
    assert (copy["status"], copy["moves"], copy["terms"]["prefix"]) == (
        "won",
        MOVES_LEFT,
        len(prefix),
    )
    audit = site.run("audit", "--all")
    assert audit.stdout == "Games replayed: 4. None differs.\n", audit.stderr
