"""The API marks the errors that a page may show to a player."""

import pytest

from games.accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("body", "status", "marked"),
    [
        ({"deal": "twelve"}, 422, True),
        ({"deal": "1", "moves": ["t1-t2"]}, 422, True),
        ({"same_deal_as": "nothing"}, 404, True),
        ({"seconds": "soon"}, 422, False),
        ("{", 400, False),
    ],
)
def test_only_a_players_sentence_is_marked(client, body, status, marked):
    client.force_login(User.objects.create_user("ada"))
    response = client.post("/api/v1/games", body, content_type="application/json")
    assert (response.status_code, "X-For-Player" in response) == (status, marked)


def test_advice_about_tokens_is_not_for_a_player(client):
    response = client.get("/api/v1/games")
    assert (response.status_code, "X-For-Player" in response) == (401, False)
