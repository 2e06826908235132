import pytest

from games.contests.audit import differences
from games.contests.contest import contest_named
from games.play.models import Game
from games.races import ratings
from games.races.history import recent_races
from games.races.models import Race, Rating, RatingChange, Rule
from tests.support.deals import sprint_line
from tests.support.races import column, until_first_home


@pytest.fixture
def play(quick_match, clock):
    """A quick match in which the `scorers` each send a card home, at the same moment."""

    def play(first, second, *scorers, format="full"):
        race = quick_match(first, second, format)
        clock.shift(1)
        opening = until_first_home(sprint_line(Race.objects.get(pk=race).deal))
        for player in (first, second):
            player.act(race, *(opening if player in scorers else []), "resign")
        return first.get(f"/races/{race}")

    return play


def faults():
    return [fault for game in Game.objects.all() for fault in differences(game)]


@pytest.mark.parametrize("format", ["full", "sprint"])
def test_an_unplayed_match_is_unrated(ada, ben, play, format):
    race = play(ada, ben, format=format)
    assert (race["unplayed"], column(race, "rating")) == (True, {"ada": None, "ben": None})
    assert (Rating.objects.count(), recent_races(ada.user)[0].gain, faults()) == (0, None, [])


def test_a_draw_lifts_nobody(ada, ben, play):
    for scorers in ([ada, ben], [ada], [ada, ben]):
        play(ada, ben, *scorers)
    gains = RatingChange.objects.order_by("pk").values_list("gain", flat=True)
    assert (list(gains), faults()) == ([0, 0, 138, -73, 0, 0], [])


def test_the_audit_accepts_what_the_first_rule_made(ada, ben, play, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(ratings, "_RULE", Rule.OPENSKILL)
        then.setattr(ratings, "was_played", lambda seats: True)
        assert column(play(ada, ben), "rating")["ada"]["gain"] > 0
    play(ada, ben, ada)
    assert faults() == []
    RatingChange.objects.update(rule=Rule.DRAWS_STAND)
    assert "should have changed 0" in faults()[0]


def test_a_rating_is_provisional_for_its_first_matches(ada, ben, play):
    assert column(play(ada, ben, ada), "rating")["ada"]["provisional"]
    for matches, provisional in ((9, True), (10, False)):
        Rating.objects.update(matches=matches)
        assert ada.get("/ratings")["me"]["provisional"] == provisional


def test_each_format_has_its_own_ratings(ada, ben, play):
    play(ada, ben, ada)
    play(ada, ben, ben, format="sprint")
    for query, rating in (("", 1138), ("?format=full", 1138), ("?format=sprint", 927)):
        table = ada.get(f"/ratings{query}")
        assert (table["me"]["rating"], table["me"]["matches"], table["total"]) == (rating, 1, 2)
    data = contest_named("race").export(ada.user)
    assert [data[key][0]["rating"] for key in ("ratings", "sprint_ratings")] == [1138, 927]
    assert faults() == []
    Rating.objects.filter(format="sprint").update(points=2000)
    assert len(faults()) == 2


def test_a_profile_shows_both_ratings(ada, ben, play, client):
    play(ada, ben, ada, format="sprint")
    page = client.get("/players/ada").text
    assert ("Sprint rating" in page, "Race rating" in page, "provisional" in page) == (
        True,
        False,
        True,
    )
    play(ada, ben, ben)
    profile = ada.get("/players/ada")
    assert (profile["rating"]["rating"], profile["sprint_rating"]["rating"]) == (927, 1138)
    assert [point["gain"] for point in profile["sprint_rating_history"]] == [138]
    assert "?format=full&amp;players=programs" in client.get("/players/ada").text


def test_players_are_paired_within_a_format(ada, ben, cy, line, clock):
    for player, format in [(ada, "full"), (ben, "sprint")] * 2:
        clock.shift(0.5)
        assert player.post("/quick-match", format=format)["match"] is None
    assert ada.get("/races")["programs_by_format"] == {"full": 1, "sprint": 1}
    for player in (ben, ada):
        clock.shift(0.5)
        match = player.post("/quick-match")["match"]
    assert ada.get(f"/races/{match['id']}")["format"] == "full"
