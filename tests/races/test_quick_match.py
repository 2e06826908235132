import pytest
from openskill.models import PlackettLuce

from games.contests.audit import differences
from games.play.chores import close_overdue_games
from games.races import chores
from games.races.history import rating_history, recent_races
from games.races.models import Race, Rating, RatingChange, Ticket
from tests.support.deals import SECRET_WINS, stock_deal
from tests.support.races import column, until_first_home

OPENING = until_first_home(list(SECRET_WINS.values())[1])


@pytest.fixture
def ask(clock):
    def ask(player):
        clock.shift(0.5)
        return player.post("/quick-match")["match"]

    return ask


@pytest.fixture
def beat(quick_match):
    def play(winner, loser):
        race = quick_match(winner, loser)
        winner.act(race, *OPENING, "resign")
        loser.act(race, "resign")
        return race

    return play


def test_two_who_wait_are_paired_and_a_third_waits_on(ada, ben, cy, line, ask):
    assert [ask(ada), ask(ben), ask(cy)] == [None, None, None]
    assert ada.get("/races")["seeking"] == 3
    match = ask(ada)
    assert (ask(ben)["id"], ask(ada)) == (match["id"], match)
    assert ask(cy) is None
    race = cy.get(f"/races/{match['id']}")
    assert (race["status"], race["rated"]) == ("countdown", True)
    assert set(column(race, "game")) == {"ada", "ben"}


def test_a_player_who_went_away_a_moment_ago_is_not_paired(ada, ben, line, ask):
    ask(ada), ask(ada)
    assert [ask(ben) for _ in range(8)] == [None] * 8
    chores.drop_lapsed_tickets()
    assert Ticket.objects.get().player == ben.user


def test_nor_is_one_who_fell_silent_cancelled_or_was_banned(ada, ben, cy, racer, line, ask, clock):
    ask(ada), ask(ben)
    clock.shift(3)
    ask(ada), ask(cy)
    assert cy.call("delete", "/quick-match").json() == {"match": None}
    assert ask(ada) is None
    ask(banned := racer("dee"))
    banned.user.is_active = False
    banned.user.save()
    assert ask(ada) is None
    assert not Race.objects.exists()


def test_cancelling_too_late_returns_the_match(ada, ben, quick_match):
    race = quick_match(ada, ben)
    assert ben.call("delete", "/quick-match").json()["match"]["id"] == race


def test_with_no_deal_ready_both_keep_their_places(ada, ben, ask):
    ask(ada), ask(ben)
    assert ada.refused("/quick-match")[0] == 503
    assert not Race.objects.exists()
    stock_deal()
    assert ask(ada)


def test_a_match_is_rated_once_as_openskill_rates_it(ada, ben, beat, clock):
    race = beat(ada, ben)
    clock.shift(3600)
    close_overdue_games()
    ben.post(f"/races/{race}/leave")
    model = PlackettLuce()
    [won], [lost] = model.rate([[model.rating()], [model.rating()]])
    stored = Rating.objects.order_by("player").values_list("mu", "sigma", "matches", "wins")
    assert list(stored) == [(won.mu, won.sigma, 1, 1), (lost.mu, lost.sigma, 1, 0)]
    assert column(ada.get(f"/races/{race}"), "rating") == {
        "ada": {"points": 1138, "gain": 138, "provisional": True},
        "ben": {"points": 927, "gain": -73, "provisional": True},
    }


def test_a_player_who_leaves_is_ranked_as_they_stand(ada, ben, quick_match, clock):
    race = quick_match(ada, ben)
    ada.act(race, *OPENING)
    ada.post(f"/races/{race}/leave")
    clock.shift(20 * 60)
    close_overdue_games()
    assert column(ada.get(f"/races/{race}"), "rank") == {"ada": 1, "ben": 2}
    assert [result.gain for result in recent_races(ada.user)] == [138]


def test_history_follows_the_order_in_which_matches_end(ada, ben, cy, quick_match, beat):
    slow = quick_match(ada, ben)
    ada.act(slow, "resign")
    quick = beat(ada, cy)
    ben.act(slow, *OPENING, "resign")
    first, second = rating_history(ada.user)
    assert (first.race, second.race) == (quick, slow)
    assert second.rating == first.rating + second.gain < first.rating
    assert [differences(game) for game in ada.user.games.all()] == [[], []]


def test_the_table_shares_ranks_pages_and_drops_the_banned(ada, ben, cy, racer, beat):
    dee = racer("dee")
    beat(ada, ben), beat(cy, dee)
    table = ben.get("/ratings?limit=2&offset=1")
    assert [(row["rank"], row["player"]) for row in table["entries"]] == [(1, "cy"), (3, "ben")]
    assert (table["total"], table["me"]["rank"]) == (4, 3)
    ada.user.is_active = False
    ada.user.save()
    assert [row["rank"] for row in ben.get("/ratings")["entries"]] == [1, 2, 2]


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda: RatingChange.objects.update(mu=40), "its rating is stored as"),
        (lambda: Rating.objects.update(points=2000), "not the one that their last match left"),
        (lambda: Rating.objects.update(matches=2), "not the one that their last match left"),
        (lambda: RatingChange.objects.all().delete(), "changed 0 ratings"),
        (lambda: Race.objects.update(rated=False), "should have changed 0"),
    ],
)
def test_the_audit_finds_a_rating_that_does_not_follow(ada, ben, beat, tamper, fault):
    game = ada.game(beat(ada, ben))
    assert differences(game) == []
    tamper()
    assert fault in differences(game)[0]
