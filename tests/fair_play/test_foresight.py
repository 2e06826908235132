import random
import statistics

from benchmarks.fair_play.paces import as_a_script
from benchmarks.fair_play.players import knows_the_stock, level
from games.engine import Position
from games.fair_play.foresight import luck_of_rows
from games.fair_play.turns import turns_of


def standard_score(player):
    scores = []
    for number in range(1, 11):
        start = Position.deal(number)
        turns = turns_of(start, 0, as_a_script(player(start, number), 1))
        scores += luck_of_rows(turns, random.Random(number))
    return statistics.mean(scores) * len(scores) ** 0.5


def test_rows_favour_a_player_who_knew_them_and_not_one_who_plays_badly():
    assert abs(standard_score(level(1))) < 2
    assert standard_score(knows_the_stock) > 2
