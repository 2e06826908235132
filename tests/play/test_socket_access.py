import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.accounts.models import ApiToken, User
from games.accounts.sessions import stored_key


@pytest.fixture
def owner(site):
    return site.player()


@pytest.fixture
def path(owner):
    return f"/ws/v1/games/{owner.new_game(deal='1')}"


def as_browser(player, path, origin=None, key=None):
    cookie = f"rouge_noir_session={key or player.session_key()}"
    return player.site.visitor().socket(path, Cookie=cookie, Origin=origin or player.site.url)


def test_an_outsider_is_told_why_and_sees_no_card(site, owner, path):
    owners_tab = owner.socket(path)
    owners_tab.receive()
    outsider = site.player().socket(path)
    assert outsider.close_code() == 4403
    assert outsider.heard == [
        {"type": "refused", "code": "forbidden", "message": "This game is another player's."}
    ]
    assert owners_tab.play("deal")["seq"] == 1


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Authorization": "Bearer wrong"},
        {"Authorization": "x"},
        {"Cookie": "rouge_noir_session=wrong123"},
    ],
)
def test_a_visitor_is_asked_to_sign_in(site, path, headers):
    socket = site.visitor().socket(path, **headers)
    assert socket.close_code() == 4401
    assert [message["code"] for message in socket.heard] == ["forbidden"]


@pytest.mark.parametrize("game", ["22222222222222", "x", "%00" * 14])
def test_an_unknown_game_is_said_to_be_unknown(owner, game):
    assert owner.socket(f"/ws/v1/games/{game}").close_code() == 4404


def test_a_page_of_the_site_connects_with_its_cookie(owner, path):
    assert as_browser(owner, path).receive()["status"] == "playing"


def test_a_proxys_basic_authentication_does_not_hide_the_cookie(site, owner, path):
    headers = {"Cookie": f"rouge_noir_session={owner.session_key()}", "Authorization": "Basic YTpi"}
    assert site.visitor().socket(path, **headers).receive()["status"] == "playing"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_page_of_another_origin_cannot_connect(owner, path, origin):
    with pytest.raises(InvalidStatus, match="403"):
        as_browser(owner, path, origin)


def test_signing_out_closes_that_browsers_sockets_only(site, owner, path):
    key = owner.session_key()
    leaving, staying = as_browser(owner, path, key=key), as_browser(owner, path)
    leaving.receive(), staying.receive()
    csrf = "x" * 32
    headers = {"Cookie": f"rouge_noir_session={key}; rouge_noir_csrf={csrf}", "X-CSRFToken": csrf}
    assert site.visitor().post("/accounts/logout/", headers=headers).status_code == 302
    assert leaving.close_code() == 4401
    assert staying.play("deal")["seq"] == 1


def test_a_revoked_token_opens_nothing(site, owner, path):
    with site.database():
        ApiToken.objects.filter(user=owner.user).delete()
    assert owner.socket(path).close_code() == 4401
    assert owner.get("/api/v1/games").status_code == 401


@pytest.mark.parametrize(
    "end_it",
    [
        lambda user, key: User.objects.filter(pk=user.pk).update(password="a new hash"),
        lambda user, key: User.objects.filter(pk=user.pk).update(is_active=False),
        lambda user, key: Session.objects.filter(pk=stored_key(key)).update(
            expire_date=timezone.now()
        ),
        lambda user, key: Session.objects.filter(pk=stored_key(key)).update(session_data="damaged"),
    ],
    ids=["new password", "ban", "expiry", "damage"],
)
def test_a_session_that_has_ended_opens_nothing(site, owner, path, end_it):
    key = owner.session_key()
    with site.database():
        end_it(owner.user, key)
    assert as_browser(owner, path, key=key).close_code() == 4401
