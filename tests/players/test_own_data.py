import contextlib
import json
from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from games.accounts.models import ApiToken, User, digest_of
from games.accounts.player_data import player_data
from games.play.models import Game
from games.play.practice import numbered_deal, start_practice
from games.players import deletion
from games.races import matching
from games.races.models import Rating
from tests.support.accounts import own_data
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.play import act
from tests.support.races import until_first_home

pytestmark = pytest.mark.django_db
PASSWORD = "a long enough phrase"


@pytest.fixture
def ada(client):
    user = User.objects.create_user("Ada", "ada@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email)
    client.force_login(user)
    return user


def test_the_download_holds_my_data_and_no_secret(client, ada):
    token, challenge = ApiToken.issue(ada, "my bot"), hold_challenge()
    start_practice(ada, numbered_deal(1), ["t5-t6"])
    start_practice(User.objects.create_user("Bo"), numbered_deal(2))
    post_result(challenge, ada, 5)
    answer = client.get("/account/data")
    assert answer["Content-Disposition"] == 'attachment; filename="rouge-et-noir-Ada.json"'
    data = json.loads(answer.getvalue())
    assert (data["account"]["email"], data["account"]["api_tokens"][0]["label"]) == (
        "ada@example.org",
        "my bot",
    )
    practice, daily = data["games"]
    assert (len(practice["deck"]), practice["actions"][0]["move"]) == (104, "t5-t6")
    assert (data["dailies"][0]["rank"], daily.keys() & {"deck", "actions"}) == (1, set())
    for secret in (ada.password, token, digest_of(token), challenge.deal.seed):
        assert secret not in json.dumps(data)


@pytest.mark.parametrize("path", ["/account/data", "/account/delete"])
def test_a_visitor_is_sent_to_sign_in(path):
    assert Client().get(path).url.startswith("/accounts/login/")


@pytest.mark.parametrize(
    ("name", "password", "error"),
    [("Ada", "wrong", "That is not your password."), ("Bo", PASSWORD, "Type Ada to confirm.")],
)
def test_deleting_needs_my_name_and_password(client, ada, name, password, error):
    assert error in client.post("/account/delete", {"name": name, "password": password}).text
    assert User.objects.named("Ada").exists()


def test_my_settings_are_in_the_download_and_go_with_the_account(client, ada):
    client.patch("/api/v1/settings", {"felt": "blue"}, "application/json")
    assert own_data(client)["account"]["settings"] == {"felt": "blue"}
    client.post("/account/delete", {"name": "Ada", "password": PASSWORD})
    assert User.objects.get().settings == {}


def test_my_language_is_in_the_download_and_goes_with_the_account(client, ada):
    User.objects.update(language="fr")
    assert own_data(client)["account"]["language"] == "fr"
    client.post("/account/delete", {"name": "Ada", "password": PASSWORD})
    assert User.objects.get().language == ""


def test_a_long_history_is_deleted_in_short_transactions(ada, monkeypatch):
    monkeypatch.setattr(deletion, "_ACTIONS_AT_ONCE", 4)
    for _ in range(5):
        start_practice(ada, numbered_deal(1), ["deal", "deal"])
    left = []

    @contextlib.contextmanager
    def paused():
        yield
        left.append(Game.objects.count())

    monkeypatch.setattr(deletion.writer, "paused", paused)
    deletion.delete_account(ada)
    assert list(dict.fromkeys(left)) == [5, 3, 1, 0]


def test_deleting_erases_me_and_leaves_others_results_whole(client, ada):
    bo, challenge, elsewhere = User.objects.create_user("Bo"), hold_challenge(), Client()
    elsewhere.force_login(ada)
    ApiToken.issue(ada)
    start_practice(ada, numbered_deal(1), ["deal"])
    post_result(challenge, bo, 3), post_result(challenge, ada, 8, resign=False)
    opening = until_first_home(stock_deal(1).solution.split())
    matching.seek(ada), matching.seek(bo), matching.seek(ada)
    race = matching.seek(bo).race
    with time_machine.travel(race.opens_at + timedelta(seconds=1)):
        for game in Game.objects.filter(mode="race"):
            act(game.pk, *opening, "resign")
    rating = Rating.objects.get(player=bo).points

    assert client.post("/account/delete", {"name": " ada ", "password": PASSWORD}).url == "/"

    table = client.get("/api/v1/daily/leaderboard").json()["entries"]
    assert [(row["rank"], row["player"][:14]) for row in table] == [
        (1, "deleted player"),
        (2, "Bo"),
    ]
    assert len(client.get(f"/api/v1/races/{race.pk}").json()["standings"]) == 2
    assert Rating.objects.get(player=bo).points == rating
    assert "has deleted their account" in client.get(f"/players/{table[0]['player']}").text
    assert elsewhere.get("/account/data").status_code == 302
    assert not Game.objects.filter(mode="practice").exists()
    assert (ApiToken.objects.count(), EmailAddress.objects.count()) == (0, 0)
    assert not {"Ada", "ada@example.org"} & set(map(str, User.objects.values_list().get(pk=ada.pk)))
    call_command("audit")


def test_every_app_that_refers_to_players_has_registered_its_part():
    keep_some = {
        field.related_model._meta.app_config.name
        for field in User._meta.get_fields(include_hidden=True)
        if field.auto_created and field.is_relation
    }
    registered = {type(each).__module__.rpartition(".")[0] for each in player_data()}
    # `players` itself deals with the account and its games.
    assert {name for name in keep_some - registered if name.startswith("games.")} == {
        "games.accounts",
        "games.play",
    }
