"""Two web processes on PostgreSQL and Redis, with no sticky sessions."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction
from redis import Redis

from games.contests.audit import differences
from games.daily.models import Standing
from games.daily.scoring import counts_are_right
from games.play.models import Deal, Game
from tests.support import histories
from tests.support.accounts import PASSWORD, submit
from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS
from tests.support.programs import eventually


@pytest.fixture(scope="module")
def sites(site_factory, postgres, redis):
    first = site_factory(
        DATABASE_URL=postgres.new_database(empty=True),
        REDIS_URL=redis.url,
        ROUGE_NOIR_RATE_LIMITS="on",
        ROUGE_NOIR_ACTIONS_PER_SECOND="1",
        ROUGE_NOIR_SOCKETS_PER_ACCOUNT="3",
        ROUGE_NOIR_GAMES_PER_HOUR="2",
    )
    # Together, on an empty database: exactly one of them must migrate it.
    with ThreadPoolExecutor() as threads:
        both = list(threads.map(lambda site: site.start(), [first, first.twin()]))
    yield both
    for site in both:
        site.close()
        assert "Traceback" not in site.log, site.log


@pytest.fixture
def owner(sites):
    return sites[0].player()


@pytest.fixture
def tabs(sites, owner):
    game = owner.new_game(deal="1")
    return [owner.on(site).game_socket(game) for site in sites]


def test_one_games_two_tabs_take_turns_to_a_win(tabs):
    line = NUMBERED_WINS["1"]
    for seq, move in enumerate(line, 1):
        tabs[seq // 20 % 2].send(type="move", seq=seq, move=move)
        tabs[seq // 20 % 2].until(lambda state, seq=seq: state["seq"] == seq)
    for tab in tabs:
        if tab.last["status"] != "won":
            tab.until(lambda state: state["status"] == "won")
        assert [state["seq"] for state in tab.heard] == list(range(len(line) + 1))
    assert [state["view"] for state in tabs[0].heard] == [state["view"] for state in tabs[1].heard]


def test_when_both_tabs_move_at_once_exactly_one_wins(tabs):
    for seq in range(1, 8):
        for index, tab in enumerate(tabs):
            tab.send(type="move", seq=seq, move="deal", id=f"{index}-{seq}")
        replies = [
            tab.until(lambda message, id=f"{index}-{seq}": message.get("id") == id)
            for index, tab in enumerate(tabs)
        ]
        assert sorted(reply.get("code", "accepted") for reply in replies) == ["accepted", "stale"]
        assert replies[0]["view"] == replies[1]["view"]


def test_the_rate_of_actions_is_limited_over_both(tabs):
    for _ in range(300):
        tabs[0].ask(type="nonsense")
    tabs[0].ask(type="ping")
    eventually(lambda: tabs[1].ask(type="nonsense")["code"] == "rate_limited")
    assert len(tabs[1].heard) < 150


def test_new_games_and_open_sockets_are_counted_over_both(sites, owner, tabs):
    elsewhere = owner.on(sites[1])
    game = elsewhere.new_game()
    assert owner.post("/api/v1/games").status_code == 429
    owner.game_socket(game)
    # Notices keep their order, so once a move has crossed, so has the count.
    tabs[0].play("deal"), tabs[1].receive()
    assert elsewhere.game_socket(game).close_code() == 4429


def test_a_password_set_by_a_command_closes_the_sockets_of_both(sites, owner):
    path, cookie = f"/ws/v1/games/{owner.new_game()}", f"rouge_noir_session={owner.session_key()}"
    browsers = [site.visitor().socket(path, Cookie=cookie) for site in sites]
    assert [browser.receive()["type"] for browser in browsers] == ["state"] * 2
    assert (
        sites[0].run("changepassword", owner.name, input="a new long phrase\n" * 2).returncode == 0
    )
    assert [browser.close_code() for browser in browsers] == [4401] * 2


def test_a_daily_result_on_one_reaches_a_leaderboard_on_the_other(sites, owner):
    with sites[0].database():
        day = hold_challenge().day
    watcher = sites[1].visitor().socket(f"/ws/v1/leaderboards/{day}")
    watcher.receive()
    attempts = {owner.on(site).post("/api/v1/daily/attempt").json()["id"] for site in sites}
    assert len(attempts) == 1
    owner.game_socket(*attempts).act("resign")
    assert owner.name in str(watcher.receive(seconds=12))


def test_a_move_is_passed_on_only_while_another_process_has_the_game(sites, owner, redis):
    alone, shared = owner.new_game(deal="1"), owner.new_game(deal="2")
    with Redis.from_url(redis.url) as client, client.pubsub() as spy:
        # Redis does not count a pattern among a channel's listeners.
        spy.psubscribe("rouge-noir:game:*")
        owner.game_socket(alone).play("deal")
        here, there = (owner.on(site).game_socket(shared) for site in sites)
        assert here.play("deal")["view"] == there.receive()["view"]
        heard = next(message for message in spy.listen() if message["type"] == "pmessage")
    assert heard["channel"].decode() == f"rouge-noir:game:{shared}"


def test_both_close_a_days_attempts_and_each_is_counted_once(sites):
    with sites[0].database():
        with transaction.atomic():
            challenge, players = hold_challenge(3, index=1), histories.new_players(300)
            histories.add_attempts(challenge, players, 30, resigned=False)
        eventually(lambda: Deal.objects.get(pk=challenge.deal_id).is_public, "the day's seal")
        assert Standing.objects.filter(period=challenge.key).count() == 300
        assert counts_are_right(challenge.key)
        some = Game.objects.filter(contest=challenge.key)[:10]
        assert [differences(game) for game in some] == [[]] * 10


@pytest.mark.parametrize("form", ["login", "logout", "signup"])
def test_a_guests_form_that_reaches_both_at_once_fails_on_neither(sites, form):
    member, first, second = f"Ann {form}", *(site.visitor() for site in sites)
    submit(sites[0].visitor(), "/accounts/signup/", username=member, password1=PASSWORD)
    first.get("/accounts/login/")
    token = {"X-CSRFToken": first.cookies["rouge_noir_csrf"]}
    first.post("/api/v1/guests", json={"name": f"Otter {form}"}, headers=token).raise_for_status()
    second.cookies.update(first.cookies)

    def send(browser):
        signing_in = {"login": member, "password": PASSWORD}
        keeping = {"username": f"Otter {form}", "password1": PASSWORD}
        return submit(browser, f"/accounts/{form}/", **signing_in, **keeping).status_code

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(send, [first, second])) == [302, 302]
