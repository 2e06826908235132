"""Seeded fuzzing of the socket and the HTTP API. `site` fails a test that logs a traceback."""

import json

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from games.engine import Move, Position, view_of
from games.engine.history import History
from tests.support.dailies import hold_challenge

fuzzing = settings(suppress_health_check=list(HealthCheck), phases=[Phase.generate])

any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
fields = st.fixed_dictionaries(
    {},
    optional={
        "type": st.sampled_from(["undo", "close", "ping", "state"]) | any_json,
        "seq": st.integers(-1, 12) | any_json,
        "move": st.from_regex(r"t[0-9]{1,2}-[tfs][0-9]?", fullmatch=True) | any_json,
        "id": any_json,
        "after": any_json,
    },
)
frames = st.text() | st.binary() | any_json.map(json.dumps)


def test_the_socket_answers_every_message_and_keeps_a_true_board(site):
    owner = site.player()

    @settings(fuzzing, max_examples=40)
    @given(st.lists(frames | fields | st.just({}), min_size=5, max_size=20))
    def talk(messages):
        tab = owner.game_socket(game := owner.new_game(deal="1"))
        state = tab.last
        for message in messages:
            if isinstance(message, dict):
                # A good move, with some of its fields spoilt.
                move = next(iter(state["view"]["legal"]), "deal")
                message = json.dumps(
                    {"type": "move", "seq": state["seq"] + 1, "move": move, **message}
                )
            tab.raw.send(message)
            assert tab.receive()["type"] in ("state", "refused", "pong")
            if tab.last["type"] == "state":
                state = tab.last
            assert tab.last["seq"] == state["seq"]
        tab.close()

        history = History(Position.deal(1))
        for action in owner.get(f"/api/v1/games/{game}/replay").json()["actions"]:
            history = history.play(Move.parse(action["move"])) if action["move"] else history.undo()
        assert state["view"] == view_of(history.position)

    talk()


def test_no_request_to_the_api_is_a_server_error(site):
    owner = site.player()
    with site.database():
        day = hold_challenge(days_ago=30, sealed=True).day
    real = {
        "game_id": owner.new_game(deal="1"),
        "race_id": owner.post("/api/v1/races").json()["id"],
        "name": owner.name,
        "day": day.isoformat(),
    }
    schema = schemathesis.openapi.from_dict(owner.get("/api/v1/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 20

    for operation in operations:
        cases = [operation.as_strategy(mode) for mode in schemathesis.GenerationMode]

        @settings(fuzzing, max_examples=12)
        @given(st.one_of(cases), st.booleans())
        def call(case, with_real_ids):
            if with_real_ids and case.path_parameters:
                case.path_parameters |= {k: v for k, v in real.items() if k in case.path_parameters}
            case.cookies = {}
            answer = case.call(site.url, headers={"Authorization": f"Bearer {owner.token}"})
            # This site has no workers, and says so with a 503.
            is_explained = answer.status_code == 503 and "retry-after" in answer.headers
            assert answer.status_code < 500 or is_explained, case.as_curl_command()

        call()
