"""Lists, profiles and replays all give the same account of a game."""

import html
import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games.accounts.models import User
from games.contests.contest import set_struck
from games.play.models import Game
from games.players.deletion import delete_account
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS
from tests.support.play import act, seal

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    user = User.objects.create_user("ada")
    client.force_login(user)
    return user


def words(client, path):
    answer = client.get(path)
    assert answer.status_code == 200
    page = re.sub(r"<script.*?</script>", "", answer.text, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(page)).split())


def accounts_of(client, game_id):
    paths = ("/games", "/players/ada/games", f"/games/{game_id}/replay")
    return [words(client, path) for path in paths]


def test_practice_on_a_sealed_daily_is_marked_and_never_among_the_best(client, ada):
    challenge = hold_challenge(2, sealed=True)
    client.post(f"/daily/{challenge.day}/practice")
    game = ada.games.get()
    act(game.pk, *challenge.deal.solution.split())
    for page in accounts_of(client, game.pk):
        assert "Practice: Daily" in page
    assert "Best wins" not in words(client, "/players/ada/games")


def test_an_imported_win_is_listed_as_imported_and_not_as_won(client, ada):
    record = {"deal": "1", "moves": NUMBERED_WINS["1"], "source": "record"}
    game = client.post("/api/v1/games", record, content_type="application/json").json()
    for page in accounts_of(client, game["id"]):
        assert "Imported" in page
        assert "Won" not in page
    assert "Wins" not in words(client, "/players/ada")


def test_a_struck_win_is_struck_everywhere(client, ada):
    challenge = hold_challenge()
    game = post_result(challenge, ada, 104).game
    assert "You won!" in words(client, "/")
    set_struck(game, True)
    front = words(client, "/")
    assert "Result struck" in front
    assert "You won!" not in front
    seal(challenge.deal)
    for path in ("/games", f"/games/{game.pk}/replay", "/daily/calendar"):
        page = words(client, path)
        assert "Struck" in page
        assert "Won" not in page


def test_moves_after_the_last_card_home_change_neither_score_nor_day(client, ada):
    challenge = hold_challenge()
    game = post_result(challenge, ada, 1, resign=False).game
    moves = game.actions.count()
    act(game.pk, "deal", "resign")
    Game.objects.filter(pk=game.pk).update(finished_at=game.created_at + timedelta(1))
    seal(challenge.deal)
    mine, history, replay = accounts_of(client, game.pk)
    day, time = f"{challenge.day.day} {challenge.day:%B %Y}", f"0:{moves:02}"
    for page in (mine, history):
        assert f"Daily, {day} 1 home · {moves} moves · {time}" in page
    assert f"1 home · {moves} moves · {time}" in replay


def test_another_players_unsealed_daily_leads_to_the_days_page(client, ada):
    challenge = hold_challenge()
    post_result(challenge, ada, 1)
    post_result(challenge, User.objects.create_user("ben"), 1)
    for path in ("/players/ben", "/players/ben/games"):
        links = re.findall(r'href="([^"]*)">Daily, ', client.get(path).text)
        assert set(links) == {challenge.get_absolute_url()}


def test_both_winners_of_a_tied_daily_are_joint_first(client, ada):
    challenge = hold_challenge(2)
    post_result(challenge, ada, 2)
    post_result(challenge, User.objects.create_user("ben"), 2)
    post_result(challenge, User.objects.create_user("cy"), 1)
    seal(challenge.deal)
    for path in ("/players/ada", "/games"):
        assert "Joint 1st of 3" in words(client, path)


def test_a_deleted_players_replay_does_not_link_to_a_profile(client):
    challenge = hold_challenge(2)
    ben = User.objects.create_user("ben")
    game = post_result(challenge, ben, 1).game
    seal(challenge.deal)
    assert 'href="/players/ben"' in client.get(f"/games/{game.pk}/replay").text
    delete_account(ben)
    page = client.get(f"/games/{game.pk}/replay").text
    assert "deleted player" in page
    assert 'href="/players/' not in page
