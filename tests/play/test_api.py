import pytest

from tests.support.deals import NUMBERED_WINS

GAMES = "/api/v1/games"


@pytest.fixture
def owner(site):
    return site.player()


@pytest.mark.parametrize(
    ("typed", "number"), [("#12,345", "12345"), (7, "7"), ("9" * 20, "9" * 20)]
)
def test_a_game_starts_on_the_deal_as_pasted(owner, typed, number):
    game = owner.post(GAMES, json={"deal": typed, "rules": "classic-1"}).json()
    assert (game["deal"], game["rules"], game["status"]) == (number, "classic-1", "playing")
    assert game["url"] == f"/games/{game['id']}"


def test_no_body_means_a_random_standard_deal(owner):
    first, second = owner.post(GAMES).json(), owner.post(GAMES, json={}).json()
    assert first["deal"] != second["deal"]
    assert first["rules"] == second["rules"] == "standard-1"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"deal": "abc"}, "“abc” is not a deal number"),
        ({"deal": "0"}, "Deal numbers run from 1"),
        ({"deal": True}, "deal"),
        ({"deal": ["1"]}, "deal"),
        ({"rules": "spider"}, "is not a rules profile"),
        ({"deal": "1", "moves": ["t5-t6", "t1-t10"]}, "Move 2, “t1-t10”, cannot be played. Only a"),
        ({"deal": "1", "moves": ["deal"] * 5001}, "5,000 actions"),
        ({"moves": ["deal"]}, "which deal"),
        ({"seconds": -1}, "seconds"),
    ],
)
def test_bad_input_is_named_and_starts_nothing(owner, body, reason):
    refusal = owner.post(GAMES, json=body)
    assert refusal.status_code == 422
    assert reason in refusal.json()["detail"]
    assert owner.get(GAMES).json() == {"games": [], "total": 0}


@pytest.mark.parametrize(
    ("body", "status"), [(b"{", 400), (b"\xff", 400), pytest.param(b" " * 2**21, 413, id="huge")]
)
def test_an_unreadable_body_is_refused_in_json(owner, body, status):
    refusal = owner.post(GAMES, content=body, headers={"Content-Type": "application/json"})
    assert (refusal.status_code, list(refusal.json())) == (status, ["detail"])


def test_a_guests_game_is_replayed_and_kept_once(owner):
    body = {"deal": "1", "moves": NUMBERED_WINS["1"], "seconds": 90, "aids": ["undo"]}
    first, again = (owner.post(GAMES, json={**body, "import_key": "k"}).json() for _ in range(2))
    assert (first["status"], first["cards_home"], first["seconds"]) == ("won", 104, 90)
    assert first["aids"] == ["undo"]
    assert again == first


def test_my_games_are_listed_newest_first_with_their_progress(site, owner):
    older, newer = owner.new_game(deal="1"), owner.new_game(deal="2")
    site.player().new_game()
    home = owner.game_socket(older).play(*NUMBERED_WINS["1"][:60])["cards_home"]
    owner.game_socket(newer).act("resign")
    assert [game["id"] for game in owner.get(GAMES).json()["games"]] == [newer, older]
    [playing] = owner.get(GAMES, params={"status": "playing"}).json()["games"]
    assert (playing["moves"], playing["cards_home"]) == (60, home)
    page = owner.get(GAMES, params={"limit": 1, "offset": 1}).json()
    assert ([game["id"] for game in page["games"]], page["total"]) == ([older], 2)
    assert owner.get(GAMES, params={"limit": 101}).status_code == 422


@pytest.mark.parametrize("suffix", ["", "/replay"])
def test_only_the_owner_reads_a_game_until_it_is_over(site, owner, suffix):
    game = owner.new_game()
    clients = (owner, site.player(), site.visitor())
    assert [each.get(f"{GAMES}/{game}{suffix}").status_code for each in clients] == [200, 403, 403]
    owner.game_socket(game).act("resign")
    assert [each.get(f"{GAMES}/{game}{suffix}").status_code for each in clients] == [200] * 3


def test_restarting_is_a_new_game_on_the_same_deal(owner):
    game = owner.new_game(deal="5", rules="classic-1")
    again = owner.post(GAMES, json={"same_deal_as": game}).json()
    assert (again["id"] != game, again["deal"], again["rules"]) == (True, "5", "classic-1")


def test_a_browser_needs_its_csrf_token_and_a_visitor_an_account(site, owner):
    visitor, csrf = site.visitor(), "x" * 32
    cookie = {"Cookie": f"rouge_noir_session={owner.session_key()}; rouge_noir_csrf={csrf}"}
    with_token = {**cookie, "X-CSRFToken": csrf}
    foreign = {**with_token, "Origin": "https://elsewhere.example"}
    answers = [visitor.post(GAMES, headers=each) for each in ({}, cookie, foreign, with_token)]
    assert [answer.status_code for answer in answers] == [401, 403, 403, 200]


@pytest.mark.parametrize(
    ("method", "path", "status"), [("GET", "/api/v1/nothing", 404), ("PUT", GAMES, 405)]
)
def test_a_wrong_address_or_method_is_refused_in_json(owner, method, path, status):
    refusal = owner.request(method, path)
    assert (refusal.status_code, list(refusal.json())) == (status, ["detail"])
