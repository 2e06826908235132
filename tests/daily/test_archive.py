import json

import pytest
from django.test import Client

from games.contests.contest import set_held, set_struck
from games.daily import archive
from games.daily.challenges import sealed_challenge_on
from games.engine import Move, Position
from games.engine.cards import parse_cards
from games.play.kinds import Among
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest
from tests.support.play import seal
from tests.support.programs import ROOT

pytestmark = pytest.mark.usefixtures("clock")


def pieces(challenge, among=Among.ALL):
    return archive.pieces_of(sealed_challenge_on(challenge.day), among)


def lines(challenge, among=Among.ALL):
    return [json.loads(line) for line in b"".join(pieces(challenge, among)).splitlines()]


def test_the_file_alone_is_enough_to_replay_each_game_to_its_result(ann, new_player):
    challenge = hold_challenge(1)
    set_results(challenge.deal, 3, 8, 15, 90, 104)
    post_result(challenge, ann.user, 104)
    post_result(challenge, new_player("Zoé d'Arc").user, 9)
    seal(challenge.deal)
    day, *games, end = lines(challenge)
    assert (day["format"], day["version"], day["day"]) == ("rouge-et-noir-day", 1, "2026-03-03")
    assert [each["cards_home"] for each in day["computers"]] == [3, 8, 15, 90, 104]
    assert end == {"type": "end", "games": 2}
    assert [(each["player"], each["status"], each["started_at"]) for each in games] == [
        ("ann", "won", "2026-03-03T00:00:00Z"),
        ("Zoé d'Arc", "resigned", "2026-03-03T00:00:00Z"),
    ]
    for game, row in zip(games, ann.table(day["day"])["entries"], strict=True):
        position = Position.from_deck(parse_cards(" ".join(day["deck"])), day["rules"])
        for move in filter(None, (action["move"] for action in game["actions"])):
            position = position.play(Move.parse(move))
        assert position.cards_home == game["cards_home"]
        assert all(game[key] == row[key] for key in ("cards_home", "moves", "seconds", "points"))
        assert game["actions"] == ann.get(f"/api/v1/games/{game['id']}/replay").json()["actions"]
    docs = (ROOT / "docs/formats.md").read_text().partition("## Downloading a day")[2]
    assert [key for key in {*day, *games[0], *end} if f"`{key}`" not in docs] == []


def test_it_holds_just_whom_each_table_lists(ann, new_player):
    challenge = hold_challenge(1)
    players = {name: new_player(name).user for name in ("struck", "held", "banned", "robot")}
    games = {
        name: post_result(challenge, user, 1, by_program=name == "robot").game
        for name, user in {**players, "ann": ann.user, "guest": new_guest("Gus").user}.items()
    }
    post_result(hold_challenge(0, 1), ann.user, 1)
    set_struck(games["struck"], True)
    set_held(games["held"], True)
    players["banned"].is_active = False
    players["banned"].save()
    seal(challenge.deal)

    def listed(among):
        games = lines(challenge, among)[1:-1]
        return [(each["player"], each["kind"], each["held"]) for each in games]

    person, program = ("ann", "person", False), ("robot", "program", False)
    assert listed(Among.ALL) == [person, ("held", "person", True), program]
    assert (listed(Among.PEOPLE), listed(Among.PROGRAMS)) == ([person], [program])


def test_a_batch_takes_two_queries_and_is_bounded_by_games_and_by_moves(
    new_player, monkeypatch, django_assert_num_queries
):
    challenge = hold_challenge(1)
    for number, home in enumerate([0, 0, 0, 0, 104, 0]):
        post_result(challenge, new_player(f"player{number}").user, home)
    seal(challenge.deal)
    monkeypatch.setattr(archive, "GAMES_A_BATCH", 3)
    monkeypatch.setattr(archive, "MOVES_A_BATCH", 50)
    stream = pieces(challenge)
    next(stream)
    for games in (3, 1, 1, 1):
        with django_assert_num_queries(2):
            assert next(stream).count(b"\n") == games
    assert list(stream) == [b'{"type":"end","games":6}\n']


@pytest.mark.parametrize("address", ["/daily/{}/games", "/api/v1/daily/days/{}/games"])
def test_only_a_sealed_day_is_offered_and_only_so_often(address, settings, monkeypatch):
    def status(day):
        return Client().get(address.format(day)).status_code

    settings.RATE_LIMITS = True
    monkeypatch.setattr(archive, "DOWNLOADS_AN_HOUR", 2)
    sealed, secret = hold_challenge(1, sealed=True).day, hold_challenge(0, 1).day
    assert f'href="/daily/{sealed}/games"' in Client().get(f"/daily/{sealed}/check").text
    assert f"/daily/{secret}/games" not in Client().get(f"/daily/{secret}/check").text
    assert [status(day) for day in (secret, "2026-03-05", "2026-01-01", "x")] == [403, *[404] * 3]
    assert [status(sealed) for _ in range(3)] == [200, 200, 429]
