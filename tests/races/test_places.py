"""When a place is certain, and the picture of who leads."""

from functools import reduce
from itertools import accumulate

from games.contests.contest import set_struck
from games.contests.outlook import share_done
from games.engine import History, Move, Position, secret_deck
from games.play.models import Game
from games.play.progress import locked_progress
from tests.support.deals import SECRET_WINS, sprint_line, stock_sprint
from tests.support.races import column, until_first_home

SEED, LINE = list(SECRET_WINS.items())[1]
HISTORIES = list(
    accumulate(
        map(Move.parse, LINE), History.play, initial=History(Position.from_deck(secret_deck(SEED)))
    )
)


def certain(player, race):
    places = column(player.get(f"/races/{race}"), "place")
    return {name: place["rank"] for name, place in places.items() if place and place["final"]}


def undone(history):
    while history.last_step and not history.last_step.reveals:
        history = history.undo()
    return history.position


def test_a_winner_has_a_final_place_while_others_race_on(ada, ben, cy, line, clock):
    race = ada.room(ben, cy)
    ada.post(f"/races/{race}/start")
    clock.shift(65)
    ben.act(race, *line[:-1])
    assert certain(ada, race) == {}
    ada.act(race, *line)
    assert certain(ada, race) == {"ada": 1}
    assert ada.get(f"/games/{ada.game(race).pk}")["place"]["final"]
    clock.shift(1)
    ben.act(race, line[-1])
    assert certain(ada, race) == {"ada": 1, "ben": 2, "cy": 3}


def test_a_lead_that_can_be_overtaken_is_not_final(ada, ben, race, line):
    ada.act(race, *line[:-1], "resign")
    assert certain(ada, race) == {}


def test_a_loser_waits_until_the_cards_that_beat_them_cannot_be_undone(ada, ben, race, line):
    locks = next(at for at, history in enumerate(HISTORIES) if undone(history).cards_home)
    assert HISTORIES[locks - 1].position.cards_home, "the line shows nothing"
    ben.act(race, "resign")
    ada.act(race, *line[: locks - 1])
    assert certain(ada, race) == {}
    ada.act(race, line[locks - 1])
    assert certain(ada, race) == {"ada": 1, "ben": 2}


def test_locked_progress_is_where_undo_would_stop(ada, race, line, clock):
    game = ada.game(race)
    for move, history in zip(line[:-1], HISTORIES[1:], strict=False):
        clock.shift(1)
        ada.act_in(game, move)
        locked = locked_progress([game])[game.pk]
        assert locked.cards_home == undone(history).cards_home
    game.undo_policy = "unlimited"
    assert locked_progress([game])[game.pk].cards_home == 0 < locked.cards_home


def test_a_sprint_s_first_cards_home_can_be_undone(ada, ben, clock):
    deal = stock_sprint()
    race = ada.room(ben, format="sprint")
    ada.post(f"/races/{race}/start")
    clock.shift(5)
    start = column(ada.get(f"/races/{race}"), "cards_home")["ada"]
    ada.act(race, sprint_line(deal)[0])
    assert locked_progress(Game.objects.filter(player=ada.user)).popitem()[1].cards_home == start


def test_progress_tells_players_apart_before_any_card_is_home(ada, ben, race, line):
    ada.act(race, *until_first_home(line)[:-1])
    standings = ada.get(f"/races/{race}")
    assert column(standings, "rank") == {"ada": 1, "ben": 1}
    assert 1 > column(standings, "progress")["ada"] > column(standings, "progress")["ben"] == 0
    ada.act(race, "resign")
    assert column(ada.get(f"/races/{race}"), "progress")["ada"] == 0


def test_progress_never_falls_on_the_way_to_a_win():
    start = HISTORIES[0].position
    shares = [share_done(history.position, start) for history in HISTORIES]
    assert (shares[0], shares[-1], shares) == (0, 1, sorted(shares))
    late = reduce(Position.play, map(Move.parse, LINE[:-30]), start)
    assert share_done(late, late) == 0


def test_a_struck_win_is_struck_in_its_race_and_its_rival_moves_up(ada, ben, race, line):
    ada.act(race, *line)
    ben.act(race, "resign")
    set_struck(ada.game(race), True)
    [listed] = ben.get("/players/ben")["races"]
    assert (listed["rank"], listed["place"]["rank"], listed["players"]) == (1, 1, 1)
    assert column(ben.get(f"/races/{race}"), "struck") == {"ada": True, "ben": False}
