import json
import tracemalloc

import orjson
import pytest

from games.accounts.models import User
from games.core.http.json_pieces import json_pieces
from games.play.models import Game
from games.play.practice import numbered_deal
from games.players.export import export_pieces
from tests.support.deals import NUMBERED_WINS
from tests.support.play import act


def test_pieces_are_the_whole_value_as_it_would_be_indented():
    def value(kind):
        return {"a": kind([{"b": [1, "\n"]}, 2]), "c": {"d": kind([]), "e": {}, "f": [None]}}

    whole = orjson.dumps(value(list), option=orjson.OPT_INDENT_2)
    assert b"".join(json_pieces(value(iter))) == whole


@pytest.mark.django_db
def test_memory_does_not_follow_the_number_of_games():
    player, deal = User.objects.create_user("ann"), numbered_deal(1)

    def peak_after_adding(count):
        Game.objects.bulk_create(Game(player=player, deal=deal) for _ in range(count))
        tracemalloc.start()
        size = sum(map(len, export_pieces(player)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size, peak

    peak_after_adding(1)
    (small, low), (large, high) = peak_after_adding(200), peak_after_adding(500)
    assert high - low < (large - small) / 3


def test_a_long_career_is_streamed_in_english_and_each_game_is_its_replay(site):
    player = site.person()
    with site.database():
        deal = numbered_deal(1)
        games = [player.user.games.create(deal=deal) for _ in range(120)]
        act(games[60].pk, *NUMBERED_WINS["1"][:3], "undo", "resign")
        for seq, ms in enumerate((0, 7, 1050, 12_300, 3_600_999), 1):
            games[60].actions.filter(seq=seq).update(elapsed_ms=ms)

    answer = player.get("/account/data", headers={"Accept-Language": "fr"})

    assert answer.headers["Transfer-Encoding"] == "chunked"
    assert answer.headers["Content-Disposition"].endswith(f'{player.name}.json"')
    kept = json.loads(answer.content)["games"]
    assert [each["id"] for each in kept] == [game.pk for game in games]
    assert {each["title"] for each in kept} == {"Deal 1"}
    replay = player.get(f"/api/v1/games/{games[60].pk}/replay").json()
    assert orjson.dumps(replay["actions"]) in answer.content
    assert list(kept[60]) == list(replay)
    assert all(kept[60][name] == replay[name] for name in replay if not name.endswith("_at"))
