import pytest

from tests.support.programs import eventually


@pytest.fixture(scope="module")
def strict(site_factory):
    site = site_factory(
        ROUGE_NOIR_RATE_LIMITS="on",
        ROUGE_NOIR_ACTIONS_PER_SECOND="1",
        ROUGE_NOIR_ACTION_BURST="10",
        ROUGE_NOIR_ACTIONS_PER_GAME="4",
        ROUGE_NOIR_GAMES_PER_HOUR="2",
        ROUGE_NOIR_SOCKETS_PER_ACCOUNT="2",
    ).start()
    yield site
    site.close()
    assert "Traceback" not in site.log


def test_the_rate_limit_is_shared_by_an_accounts_tabs_and_then_recovers(strict):
    owner, other = strict.player(), strict.player()
    first, second = (owner.game_socket(owner.new_game()) for _ in range(2))
    assert [first.act("undo")["code"] for _ in range(10)] == ["illegal"] * 10
    refusal = eventually(
        lambda: second.act("undo", id="x")["code"] == "rate_limited" and second.last
    )
    assert (refusal["id"], refusal["seq"], refusal["view"]["stock"]) == ("x", 0, 67)
    assert len(second.heard) < 10
    assert second.ask(type="ping")["type"] == "pong"
    assert other.game_socket(other.new_game()).play("deal")["seq"] == 1
    eventually(lambda: second.act("undo")["code"] == "illegal")


def test_a_full_log_takes_only_a_resignation(strict):
    owner = strict.player()
    tab = owner.game_socket(owner.new_game())
    assert tab.play(*["deal"] * 4)["can_undo"] is False
    assert tab.act("undo")["message"] == "A game can have 4 actions. You can still resign."
    assert tab.act("resign")["status"] == "resigned"


def test_new_games_are_limited_by_the_hour(strict):
    owner = strict.player()
    owner.new_game(), owner.new_game()
    refusal = owner.post("/api/v1/games")
    assert refusal.status_code == 429
    assert refusal.json()["detail"].startswith("An account can start 2 games an hour.")
    assert 0 < int(refusal.headers["Retry-After"]) <= 3600


def test_open_sockets_are_limited_and_a_closed_one_frees_its_place(strict):
    owner = strict.player()
    game = owner.new_game()
    first, _, third = (owner.game_socket(game) for _ in range(3))
    assert (third.last["code"], third.close_code()) == ("rate_limited", 4429)
    first.close()
    eventually(lambda: owner.game_socket(game).last["type"] == "state")
