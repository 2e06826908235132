import pytest
from django.test import Client

from games.clubs.models import Club
from games.tournaments import views


@pytest.fixture
def club(host, ada):
    club = Club.objects.create(name="Les Patients")
    club.memberships.create(player=host.user, organiser=True)
    club.memberships.create(player=ada.user)
    return club


@pytest.mark.parametrize(
    "typing",
    [
        str,
        str.lower,
        lambda code: f" {code[:3]} {code[3:]}. ",
        "-".join,
        lambda code: "".join(chr(ord(each) + 0xFEE0) for each in code),
    ],
    ids=["as shown", "small letters", "spaces", "dashes", "full width"],
)
def test_a_code_is_read_as_people_type_it(host, client, typing):
    tournament = host.organise()
    answer = client.get("/join", {"code": typing(host.get(tournament)["code"])})
    assert answer.headers["Location"] == f"/tournaments/{tournament}"


def test_a_wrong_code_stays_in_its_field(db, client):
    answer = client.get("/join", {"code": 'ab"<c'})
    assert answer.status_code == 404
    assert "No tournament has this code." in answer.text
    assert 'value="ab&quot;&lt;c"' in answer.text


def test_after_too_many_guesses_even_the_right_code_is_refused(host, client, settings, monkeypatch):
    code = host.get(host.organise())["code"]
    settings.RATE_LIMITS = True
    monkeypatch.setattr(views, "CODES_PER_HOUR", 2)
    answers = [client.get("/join", {"code": each}) for each in ("BBBBBB", "CCCCCC", code)]
    assert [answer.status_code for answer in answers] == [404, 404, 429]
    assert "Too many codes" in answers[-1].text


def test_a_private_clubs_pages_do_not_exist_for_outsiders(host, ada, ben, club):
    tournament = host.organise(club=club.pk)
    addresses = [f"/tournaments/{tournament}{page}" for page in ("", "/play", "/screen")]
    addresses.append(f"/join?code={host.get(tournament)['code']}")
    for address in addresses:
        assert ada.client.get(address, follow=True).status_code == 200
        for outsider in (ben.client, Client()):
            answer = outsider.get(address)
            assert answer.status_code == 404
            assert "Thursday" not in answer.text


def test_only_a_clubs_organisers_get_its_form(host, ada, ben, club):
    answers = [each.client.get(f"/tournaments/new?club={club.pk}") for each in (host, ada, ben)]
    assert [answer.status_code for answer in answers] == [200, 403, 404]


@pytest.mark.parametrize("page", ["", "/screen"])
def test_only_a_clubs_organisers_are_shown_its_invitation(host, ada, club, page):
    tournament = host.organise(club=club.pk)
    host.post(f"{tournament}/organisers", player="ada")
    address = f"/tournaments/{tournament}{page}"
    assert club.invitation in host.client.get(address).text
    assert club.invitation not in ada.client.get(address).text


@pytest.mark.parametrize("page", ["", "/screen"])
def test_no_page_tells_the_organiser_the_seed_or_anothers_game(running, host, ada, page):
    game = ada.game(running)
    text = host.client.get(f"/tournaments/{running}{page}").text
    assert game.deal.fingerprint in text
    assert game.deal.seed not in text
    assert game.pk not in text


def test_a_nickname_is_asked_only_where_guests_may_play(host, client):
    welcoming, strict = (host.organise(guests=guests) for guests in (True, False))
    assert "Your nickname" in client.get(f"/tournaments/{welcoming}").text
    text = client.get(f"/tournaments/{strict}").text
    assert "Your nickname" not in text
    assert "Sign up to join" in text
