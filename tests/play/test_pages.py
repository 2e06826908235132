import pytest

from games.accounts.models import User
from games.contests.contest import RANKED
from games.play.models import Deal, Game
from games.play.practice import numbered_deal, start_practice
from games.play.views import GAMES_PER_PAGE
from tests.support.deals import NUMBERED_WINS

pytestmark = pytest.mark.django_db


@pytest.fixture
def owner(client):
    user = User.objects.create_user("Odile")
    client.force_login(user)
    return user


def practice(user, number=1, moves=()):
    return start_practice(user, numbered_deal(number), moves)


def won(user):
    return practice(user, 2, NUMBERED_WINS["2"])


def test_a_visitor_gets_the_guest_table(client):
    for address, deal in [("/play", None), ("/deal", None), ("/deal/7", "7")]:
        response = client.get(address)
        assert response.templates[0].name == "guest/table.html"
        assert (response.context["deal"], response.context["rules"]) == (deal, "standard-1")


@pytest.mark.parametrize("number", ["12345", "12,345", "%2312345", "12%20345", "12345/", "12345."])
def test_a_deal_link_stores_nothing(client, owner, number):
    response = client.get(f"/deal/{number}?rules=Classic-1")
    assert response.context["wanted"] == {"deal": "12345", "rules": "classic-1"}
    assert "rouge_noir_csrf" in response.cookies
    assert not Game.objects.exists()
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/deal/0", "Deal numbers run from 1 to"),
        ("/deal/" + "9" * 21, "Deal numbers run from 1 to"),
        ("/deal/<b>one", "&lt;b&gt;one"),
        ("/deal/1?rules=spider", "is not a rules profile"),
        ("/games/nothing", "There is no such game."),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(client, address, cause):
    response = client.get(address)
    assert response.status_code == 404
    assert cause in response.text


def test_play_resumes_the_practice_game_last_played(client, owner):
    assert client.get("/play").context["wanted"]["deal"] is None
    played, untouched = practice(owner, 1, ["deal"]), practice(owner)
    played.actions.update(at_ms=untouched.created_at.timestamp() * 1000 + 1000)
    won(owner)
    Game.objects.create(player=owner, deal=played.deal, mode="daily", **RANKED)
    practice(User.objects.create_user("Other"))
    assert client.get("/play").url == f"/games/{played.pk}"


def test_only_the_owner_gets_the_table(client, owner):
    game = practice(owner)
    address = game.get_absolute_url()
    response = client.get(address)
    assert response.context["game"]["id"] == game.pk
    assert "no-store" in response["Cache-Control"]
    client.force_login(User.objects.create_user("Other"))
    assert client.get(address).status_code == 403
    client.logout()
    assert client.get(address).url == f"/accounts/login/?next={address}"


def test_an_outsider_is_sent_to_a_finished_games_replay(client):
    game = won(User.objects.create_user("Other"))
    assert client.get(f"/games/{game.pk}").url == f"/games/{game.pk}/replay"


def test_a_contests_game_is_played_on_its_own_page(client, owner):
    game = Game.objects.create(player=owner, mode="race", **RANKED, page="/races/abc")
    assert client.get(f"/games/{game.pk}").url == "/races/abc"
    assert 'href="/races/abc"' in client.get("/games").text


def test_my_games_are_mine_newest_first_and_paged(client, owner, django_assert_max_num_queries):
    finished = won(owner)
    unfinished = [practice(owner, 1, ["deal"]) for _ in range(GAMES_PER_PAGE)]
    practice(User.objects.create_user("Other"))

    def listed(query):
        return [game.id for game in client.get(f"/games{query}").context["games"]]

    with django_assert_max_num_queries(7):
        assert listed("") == [game.pk for game in reversed(unfinished)]
    assert listed("?page=2") == listed("?page=99") == listed("?status=finished") == [finished.pk]
    assert listed("?page=x&status=y") == listed("?status=playing") == listed("")
    client.logout()
    assert client.get("/games").url == "/accounts/login/?next=/games"
