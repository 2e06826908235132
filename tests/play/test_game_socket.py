import pytest


@pytest.fixture
def owner(site):
    return site.player()


@pytest.fixture
def game(owner):
    return owner.new_game(deal="1")


@pytest.fixture
def tab(owner, game):
    return owner.game_socket(game)


def test_connecting_gives_the_opening_state(tab):
    state = tab.last
    assert (state["type"], state["seq"], state["status"]) == ("state", 0, "playing")
    assert [column["down"] for column in state["view"]["columns"]] == [7, 6, 5, 4, 3, 2, 1, 0, 0, 0]
    assert state["view"]["stock"] == 67
    assert (state["can_undo"], state["moves"], state["cards_home"]) == (False, 0, 0)


def test_a_move_is_acknowledged_with_its_id_and_stored(owner, game, tab):
    state = tab.act("move", move="t5-t6", id="first")
    assert (state["seq"], state["id"], state["last_id"]) == (1, "first", "first")
    assert state["last"] == {"move": "t5-t6", "count": 1, "turned": True}
    assert owner.get(f"/api/v1/games/{game}/replay").json()["actions"][0]["move"] == "t5-t6"


def test_an_illegal_move_is_refused_with_the_reason_and_the_board(tab):
    before = tab.last
    refusal = tab.act("move", move="t1-t10", id="x")
    assert (refusal["type"], refusal["code"], refusal["id"]) == ("refused", "illegal", "x")
    assert refusal["message"] == "Only a King can fill an empty column."
    assert (refusal["seq"], refusal["view"]) == (0, before["view"])


@pytest.mark.parametrize("later_moves", [0, 2])
def test_a_resend_is_applied_once(tab, later_moves):
    tab.play("deal", *["deal"] * later_moves)
    again = tab.ask(type="move", seq=1, move="DEAL")
    assert (again["type"], again["seq"]) == ("state", 1 + later_moves)
    assert again["view"]["stock"] == 57 - 10 * later_moves


@pytest.mark.parametrize(
    "action",
    [
        {"type": "move", "seq": 1, "move": "t5-t6"},
        {"type": "undo", "seq": 1},
        {"type": "undo", "seq": 0},
        {"type": "move", "seq": 1, "move": "deal", "id": "another tab's"},
        {"type": "move", "seq": 3, "move": "deal"},
        {"type": "move", "seq": 2**62, "move": "deal"},
        {"type": "move", "seq": 2, "move": "deal", "after": "not the last"},
    ],
)
def test_a_used_seq_a_gap_or_a_wrong_after_is_stale(tab, action):
    tab.act("move", move="deal", id="mine")
    refusal = tab.ask(**action)
    assert (refusal["code"], refusal["seq"], refusal["view"]["stock"]) == ("stale", 1, 57)


def test_several_actions_can_be_in_flight(tab):
    for seq in (1, 2, 3):
        tab.send(type="move", seq=seq, move="deal", id=seq, after=seq - 1 or None)
    assert [tab.receive()["id"] for _ in range(3)] == [1, 2, 3]
    assert tab.last["view"]["stock"] == 37


def test_undo_goes_back_to_the_start_and_no_further(tab):
    start = tab.last["view"]
    tab.play("t5-t6", "deal")
    assert tab.act("undo")["last"]["move"] == "t5-t6"
    state = tab.act("undo")
    assert (state["view"], state["seq"], state["moves"], state["can_undo"]) == (start, 4, 2, False)
    assert tab.act("undo")["message"] == "There is no move to undo."


def test_resigning_ends_the_game_and_stops_the_clock(owner, game, tab):
    tab.play("deal")
    ended = tab.act("resign")
    assert (ended["status"], ended["view"]["legal"], ended["clock_runs_for"]) == ("resigned", [], 0)
    assert tab.act("undo")["code"] == tab.act("move", move="deal")["code"] == "finished"
    assert owner.game_socket(game).last["seconds"] == ended["seconds"]


def test_two_tabs_stay_in_step_and_exactly_one_wins_each_race(owner, game, tab):
    other = owner.game_socket(game)
    for seq in range(1, 7):
        tab.send(type="move", seq=seq, move="deal", id=f"a{seq}")
        other.send(type="move", seq=seq, move="deal", id=f"b{seq}")
        replies = [
            tab.until(lambda message, seq=seq: message.get("id") == f"a{seq}"),
            other.until(lambda message, seq=seq: message.get("id") == f"b{seq}"),
        ]
        assert sorted(reply["type"] for reply in replies) == ["refused", "state"]
        assert replies[0]["view"] == replies[1]["view"]
        assert replies[0]["view"]["stock"] == 67 - 10 * seq


def test_a_ping_is_answered_with_the_seq(tab):
    tab.play("deal")
    assert tab.ask(type="ping") == {"type": "pong", "seq": 1}


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("", "not valid JSON"),
        ("{", "not valid JSON"),
        ("[" * 3000, "not valid JSON"),
        ('{"type": "move", "seq": 1, "move": "\\ud800"}', "not valid JSON"),
        ("[]", "JSON object"),
        (b"\x00\xff", "text frame"),
        ("{}", "type: Field required"),
        ('{"type": ["move"], "seq": 1}', "type:"),
        ('{"type": "close", "seq": 1}', "type:"),
        ('{"type": "undo"}', "seq: Field required"),
        ('{"type": "undo", "seq": true}', "seq:"),
        ('{"type": "undo", "seq": -1}', "seq:"),
        ('{"type": "move", "seq": 1}', "needs its notation"),
        ('{"type": "move", "seq": 1, "move": "t11-t1"}', "is not a move"),
        ('{"type": "move", "seq": 1, "move": "deal", "id": "\\u0000"}', "id:"),
        ('{"type": "move", "seq": 1, "move": "deal", "id": {}}', "id:"),
        pytest.param('{"pad": "' + "x" * 4096 + '"}', "at most 4,096 bytes", id="long"),
        pytest.param('{"pad": "' + "é" * 2100 + '"}', "at most 4,096 bytes", id="long in bytes"),
        pytest.param("x" * 500_000, "at most 4,096 bytes", id="huge"),
    ],
)
def test_a_malformed_frame_is_refused_and_play_goes_on(tab, frame, reason):
    tab.raw.send(frame)
    refusal = tab.receive()
    assert (refusal["code"], refusal["seq"], refusal["view"]["stock"]) == ("malformed", 0, 67)
    assert reason in refusal["message"]
    assert tab.play("deal")["seq"] == 1
