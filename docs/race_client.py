"""Joins a race and plays it, badly: python race_client.py SITE TOKEN RACE

It needs `pip install httpx websockets`.
"""

import json
import sys

import httpx
from websockets.sync.client import connect


def choose(view):
    """Send a card home, or else uncover one, or else deal. None if there is nothing left to try."""
    for move in view["legal"]:
        source, _, target = move.partition("-")
        if target.startswith(("f", "s")):
            return move
        if target:
            column = view["columns"][int(source[1:]) - 1]
            if column["down"] and len(column["up"]) == 1:
                return move
    return "deal" if view["stock"] else None


def main(site, token, race):
    signed_in = {"Authorization": f"Bearer {token}"}
    api = httpx.Client(base_url=f"{site}/api/v1", headers=signed_in)
    game = api.post(f"/races/{race}/join").raise_for_status().json()["game"]
    api.post(f"/races/{race}/ready")  # the host waits for this; it is refused once the race is on
    sockets = site.replace("http", "ws", 1) + "/ws/v1"

    with connect(f"{sockets}/games/{game}", additional_headers=signed_in) as table:
        # The first state with cards arrives by itself, when the countdown ends.
        for state in map(json.loads, table):
            if state["status"] == "waiting":
                continue
            if state["status"] != "playing":
                break
            move = choose(state["view"])
            action = {"type": "move", "move": move} if move else {"type": "resign"}
            table.send(json.dumps({**action, "seq": state["seq"] + 1}))

    with connect(f"{sockets}/races/{race}") as stands:
        result = next(news for news in map(json.loads, stands) if news.get("status") == "finished")
    for entry in result["standings"]:
        print(f"{entry['rank']}. {entry['player']}: {entry['cards_home']} home")


if __name__ == "__main__":
    main(*sys.argv[1:])
