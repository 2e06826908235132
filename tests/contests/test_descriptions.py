"""Every route tells the same true story of a game."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client

from games.accounts.models import User
from games.contests.contest import set_struck
from games.daily.attempts import create_attempt
from games.play.chores import close_overdue_games
from games.play.models import Game
from games.play.practice import numbered_deal, start_practice
from tests.support.accounts import force_sign_in
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS
from tests.support.play import act
from tests.support.races import until_first_home

pytestmark = pytest.mark.django_db
WIN = NUMBERED_WINS["1"]


class Player(Client):
    def __init__(self, name):
        super().__init__()
        self.user = User.objects.create_user(name)
        force_sign_in(self, self.user)

    def read(self, path):
        return self.get(f"/api/v1{path}").json()

    def send(self, path, **body):
        return self.post(f"/api/v1{path}", body, content_type="application/json").json()


@pytest.fixture
def ann():
    return Player("ann")


@pytest.fixture
def bob():
    return Player("bob")


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2026, 3, 4, 9, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def test_copying_a_sealed_dailys_line_is_practice_and_never_unaided(ann, bob, clock):
    challenge = hold_challenge(2, sealed=True)
    games = [ann.send(f"/daily/days/{challenge.day}/practice")["id"] for _ in range(2)]
    assert games[0] == games[1]
    act(games[0], *challenge.deal.solution.split())
    [listed] = ann.read("/players/ann/games")["games"]
    for shown in (listed, bob.read(f"/games/{games[0]}/replay")):
        assert (shown["title"], shown["unaided"]) == ("Practice: Daily, 2 March 2026", False)
    profile = ann.read("/players/ann")
    assert (profile["best_games"], profile["statistics"]["unaided_wins"]) == ([], 0)
    assert ann.send(f"/daily/days/{challenge.day}/practice")["id"] != games[0]


@pytest.mark.parametrize("moves", [WIN, WIN[:-1]])
def test_an_imported_record_is_listed_once_and_counts_nowhere(ann, moves):
    text = f"Rouge et Noir record, version 1 Rules: standard-1 Deal: 1 Moves: {' '.join(moves)} End"
    first, second = (ann.send("/records/import", text=text)["id"] for _ in range(2))
    act(first, WIN[-1])
    [listed] = ann.read("/players/ann/games")["games"]
    assert (first, listed["status"], listed["imported"], listed["counts"]) == (
        (second, "won", True, False)
    )
    profile = ann.read("/players/ann")
    assert (profile["statistics"]["games"], profile["statistics"]["wins"]) == (0, 0)
    assert profile["best_games"] == profile["progress"] == []


def test_a_record_that_calls_its_moves_a_prefix_makes_no_unaided_win(ann):
    text = f"Rouge et Noir record, version 1 Prefix: {len(WIN) - 1} Rules: standard-1 Deal: 1 "
    first = ann.send("/records/import", text=f"{text} Moves: {' '.join(WIN[:-1])} End")["id"]
    again = ann.send("/games", same_deal_as=first)["id"]
    for game in (first, again):
        act(game, WIN[-1])
    shown = [ann.read(f"/games/{game}") for game in (first, again)]
    assert [(each["status"], each["unaided"]) for each in shown] == [("won", False)] * 2
    assert (shown[0]["imported"], shown[0]["counts"]) == (True, False)


def test_a_struck_win_is_struck_everywhere(ann):
    game = post_result(hold_challenge(), ann.user, 104).game
    assert ann.read(f"/games/{game.pk}")["place"]["rank"] == 1
    set_struck(game, True)
    for shown in (ann.read(f"/games/{game.pk}"), *ann.read("/games")["games"]):
        assert (shown["struck"], shown["counts"], shown["place"]) == (True, False, None)
    today = ann.read("/daily")
    assert (today["attempt"]["struck"], today["streak"]["current"]) == (True, 0)


def test_a_daily_that_the_deadline_closes_keeps_its_score_and_its_day(ann, bob, clock):
    challenge = hold_challenge()
    game = create_attempt(challenge, ann.user).game
    Game.objects.update(started_at=game.created_at)
    line = until_first_home(challenge.deal.solution.split())
    clock.shift(1)
    act(game.pk, *line, "deal")
    clock.shift(timedelta(days=1))
    close_overdue_games()
    [row] = bob.read("/daily/leaderboard?period=2026-03-04")["entries"]
    [listed] = bob.read("/players/ann/games")["games"]
    score = {"cards_home": 1, "moves": len(line), "seconds": 1}
    assert listed["score"] == {field: row[field] for field in score} == score
    assert listed["played_on"] == bob.read("/players/ann")["progress"][0]["at"][:10] == "2026-03-04"
    assert listed["url"] == "/daily/2026-03-04"
    assert ann.read("/players/ann/games")["games"][0]["url"] == "/daily/2026-03-04/play"


def test_a_tie_in_a_daily_is_joint_wherever_it_is_told(ann, bob):
    games = [post_result(hold_challenge(), each.user, 10).game for each in (ann, bob)]
    post_result(hold_challenge(), Player("cy").user, 10, pace_ms=2000)
    joint = {"rank": 1, "of": 3, "joint": True, "decided_by": "time", "final": False}
    joint["computers"] = []
    assert bob.read(f"/games/{games[1].pk}")["place"] == joint
    assert bob.read("/daily/leaderboard")["me"]["place"] == joint
    assert bob.read("/players/bob")["best_dailies"][0]["place"] == joint


@pytest.mark.parametrize(("moves", "decided_by"), [(WIN, "time"), (WIN[:40], "cards")])
def test_a_ghost_that_did_better_wins_and_its_clock_never_stops(ann, clock, moves, decided_by):
    ghost = start_practice(ann.user, numbered_deal(1), WIN, seconds=200)
    first, second = (ann.send(f"/ghosts/{ghost.pk}/race")["id"] for _ in range(2))
    clock.shift(5 + 3600)
    act(first, *moves)
    act(first, "resign")
    shown = ann.read(f"/games/{second}")
    assert (shown["mode"], shown["seconds"]) == ("ghost", 3600)
    assert (shown["place"]["rank"], shown["place"]["decided_by"]) == (2, decided_by)


def test_only_its_player_deletes_a_game_and_only_practice(ann, bob):
    practice = ann.send("/games", deal=1, moves=WIN[:3])["id"]
    daily = post_result(hold_challenge(), ann.user, 5).game_id
    asked = [(bob, practice), (ann, daily), (ann, practice), (ann, practice)]
    answers = [player.delete(f"/api/v1/games/{game}").status_code for player, game in asked]
    assert answers == [403, 403, 204, 404]
    assert [game["id"] for game in ann.read("/games")["games"]] == [daily]
