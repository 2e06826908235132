"""The sockets' reference against the code, so that neither changes without the other."""

import json
import re
from typing import get_args

import pytest

from games.contests.contest import contest_named
from games.core.realtime.sockets import Close
from games.play import protocol
from games.play.practice import numbered_deal, practise
from games.replays import live_links
from rouge_noir.api_docs import REFERENCE
from rouge_noir.routing import sockets
from tests.daily.crawler import templates
from tests.support.programs import ROOT

TEXT = REFERENCE.read_text()
MODULES = list((ROOT / "games").rglob("*.py"))
SOURCE = "\n".join(path.read_text() for path in MODULES)


def rows(heading):
    """The table with that first heading, by the first cell of each row."""
    table = TEXT.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    cells = (line.strip("| ").partition(" |") for line in table.splitlines()[2:])
    return {first.replace("`", ""): rest for first, _, rest in cells}


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


def test_it_lists_every_address():
    def plain(address):
        return re.sub(r"%\(\w+\)s|[A-Z]+", "*", address)

    served = {plain(address) for address in templates(sockets.routes) if address != "/"}
    assert {plain(address) for address in rows("Socket")} == served


def test_it_lists_every_close_code():
    assert {int(code) for code in rows("Code")} == set(Close)


def test_it_lists_every_message():
    not_messages = ("api.py", "archive.py", "views.py")  # JSON schemas, a file's lines, and forms
    modules = [path for path in MODULES if not path.name.endswith(not_messages)]
    pattern = r'(?:"type": |message_of\(|_message\()"([a-z_]+)"'
    sent = {name for path in modules for name in re.findall(pattern, path.read_text())}
    assert {*rows("Message"), "state", "result", "refused", "pong"} == sent
    assert quoted(" ".join(rows("Socket").values())) == sent - {"refused", "pong"}
    taken = get_args(protocol._Action.model_fields["type"].annotation)
    assert set(re.findall(r'→ {"type": "(\w+)"', TEXT)) == {*taken, "ping"}
    assert set(protocol._Action.model_fields) <= quoted(TEXT)


def test_it_lists_every_refusal():
    codes = re.findall(r'\b(?:Refusal|refuse)\(\s*"(\w+)"', SOURCE)
    assert set(rows("`code`")) == set(codes)


@pytest.mark.parametrize(("message", "mode"), [("leaderboard", "daily"), ("race", "race")])
def test_it_gives_each_contests_pace(message, mode):
    assert rows("Message")[message].startswith(f" {contest_named(mode).feed_pause} s")


def test_it_lists_every_field_that_no_route_describes(db, django_user_model):
    game = practise(django_user_model.objects.create_user("ann"), numbered_deal("1", "standard-1"))
    live_links.turn_on(game)
    watched = live_links.describe_watched(game.watch_key)
    assert quoted(rows("Message")["game"]) - {"state"} == watched.keys() - {"type"}
    fields = rows("Field")
    assert set(", ".join(fields).split(", ")) == {*protocol._NO_CARDS, "id"}
    assert watched["view"].keys() <= quoted(fields["view"])


def test_the_docs_page_carries_it(client):
    description = client.get("/api/v1/openapi.json").json()["info"]["description"]
    assert TEXT.partition("\n")[2] in description


def test_its_whole_state_is_what_the_server_sends(site):
    shown = json.loads(re.search(r"```json\n(.+?)```", TEXT, re.DOTALL)[1])
    player = site.player()
    tab = player.game_socket(player.new_game(deal="1"))
    sent = tab.act("move", move="t5-t6", id="k3x")
    assert sent.pop("seconds") + sent.pop("clock_runs_for") == pytest.approx(300)
    assert shown == {**sent, "seconds": 0, "clock_runs_for": 300}
