import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.contests.ranking import page_ranks, places_of, ranks_of
from games.play.progress import Progress

DAILY, RACE = ("cards", "moves", "time"), ("cards", "time")


def places(order, *scores):
    found = places_of([Progress(home, 0, 0, moves, ms) for home, moves, ms in scores], order, True)
    return [(place.rank, place.joint, place.decided_by) for place in found]


@pytest.mark.parametrize(
    ("order", "scores", "expected"),
    [
        (RACE, [(104, 9, 80), (104, 5, 90)], [(1, False, "time"), (2, False, "time")]),
        (DAILY, [(104, 9, 80), (104, 5, 90)], [(2, False, "moves"), (1, False, "moves")]),
        (RACE, [(1, 1, 1), (104, 9, 80)], [(2, False, "cards"), (1, False, "cards")]),
        (RACE, [(0, 0, 0), (0, 0, 0)], [(1, True, None)] * 2),
        (RACE, [(5, 1, 1), (5, 1, 1), (4, 1, 1)], [*[(1, True, "cards")] * 2, (3, False, "cards")]),
        (RACE, [(7, 1, 1)], [(1, False, None)]),
    ],
)
def test_a_place_says_what_decided_it(order, scores, expected):
    assert places(order, *scores) == expected


@given(st.lists(st.integers(0, 4), min_size=1, max_size=12), st.data())
def test_any_page_has_the_ranks_of_the_whole_table(keys, data):
    keys.sort()
    whole = [1 + sum(other < key for other in keys) for key in keys]
    offset = data.draw(st.integers(0, len(keys) - 1))
    assert ranks_of(keys) == whole
    assert page_ranks(keys[offset:], offset, whole[offset]) == whole[offset:]
