"""Move counts to a fixed depth. A separate move generator, written to compare, gave the numbers."""

import pytest

from games.engine import Position


@pytest.mark.parametrize(
    ("number", "rules", "counts"),
    [
        (1, "standard-1", [4, 16, 79, 474, 2925]),
        (1, "classic-1", [4, 17, 91, 571, 3565]),
        (32000, "standard-1", [5, 25, 118, 550, 2634]),
        (32000, "classic-1", [7, 45, 256, 1388, 7670]),
    ],
)
def test_the_number_of_lines_at_each_depth(number, rules, counts):
    positions, found = [Position.deal(number, rules)], []
    for _ in counts:
        positions = [each.play(move) for each in positions for move in each.legal_moves()]
        found.append(len(positions))
    assert found == counts
