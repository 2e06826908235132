import re

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "doors"),
    [
        ("/play", ["Play"]),
        ("/deal/1", ["Play"]),
        ("/daily/calendar", ["Daily"]),
        ("/races", ["Race"]),
        ("/leaderboards/ratings", ["Race"]),
        ("/guide", ["Learn"]),
        ("/guide/lesson", ["Learn"]),
        ("/puzzles", ["Learn"]),
        ("/clubs", ["Clubs"]),
        ("/join", ["Clubs"]),
        ("/about", []),
        ("/players/play", []),
    ],
)
def test_a_page_marks_the_door_that_leads_to_it(client, path, doors):
    header = client.get(path, follow=True).text.partition("</nav>")[0]
    assert re.findall(r'aria-current="\w+">(\w+)</a>', header) == doors
