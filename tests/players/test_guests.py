"""A guest's pages, and the ways in which a guest ends: kept, signed in, signed out or unused."""

from copy import deepcopy
from datetime import timedelta
from itertools import count

import pytest
import time_machine
from allauth.account.utils import user_pk_to_url_str
from django.contrib.messages import get_messages
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from games.accounts.adapter import ResetTokens
from games.accounts.auth import credentials_in, read_again
from games.accounts.models import ApiToken, User
from games.play.models import Game
from games.players.chores import forget_unused_guests
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    own_data,
    sign_in,
    sign_in_and_bring_guest,
    sign_up,
    signed_in_as,
)
from tests.support.guests import new_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest():
    return new_guest("Otter")


@pytest.fixture
def account():
    return User.objects.create_user("Ann", password=PASSWORD)


def practise(client, **more):
    answer = client.post("/api/v1/games", {"deal": "1", **more}, content_type="application/json")
    return answer.json()["id"]


def told(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


@pytest.mark.parametrize("path", ["/", "/play", "/deal/7"])
def test_a_guest_stays_at_the_browsers_own_table(guest, path):
    assert "guest/_table.html" in [each.name for each in guest.get(path).templates]


def test_a_guest_has_no_token_password_page_or_email_page(guest):
    assert guest.post("/account", {"label": "robot"}).status_code == 403
    with pytest.raises(CommandError, match="is a guest"):
        call_command("token", "Otter")
    assert not ApiToken.objects.exists()
    for path in ("password/set", "password/change", "email", "reauthenticate"):
        answer = guest.post(f"/accounts/{path}/", {"password1": PASSWORD, "password2": PASSWORD})
        assert answer.url == "/accounts/signup/"
    assert not User.objects.get().has_usable_password()


def test_the_download_and_the_profile_say_that_it_is_a_guest(guest):
    game = practise(guest)
    data = own_data(guest)
    assert (data["account"]["kind"], data["games"][0]["id"]) == ("guest", game)
    assert guest.get("/api/v1/players/Otter").json()["kind"] == "guest"


def test_a_guest_can_be_deleted_without_a_password(guest):
    practise(guest)
    guest.post("/account/delete", {"name": "otter"})
    assert (signed_in_as(guest), Game.objects.count()) == (None, 0)
    assert not User.objects.is_taken("Otter")


@pytest.mark.parametrize("name", ["Otter", "OTTER", "Zoë"])
def test_keeping_the_account_keeps_its_games(guest, name):
    game = practise(guest)
    assert 'value="Otter"' in guest.get("/accounts/signup/").text
    assert sign_up(guest, name, email="zoe@example.org", next="/games").url == "/games"
    kept = User.objects.get()
    assert (kept.pk, kept.kind, signed_in_as(guest)) == (guest.user.pk, "person", name)
    assert kept.emailaddress_set.get().email == "zoe@example.org"
    elsewhere = Client()
    sign_in(elsewhere, name)
    assert elsewhere.get(f"/games/{game}").status_code == 200


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [("ann", PASSWORD, "username"), ("Admin", PASSWORD, "username"), ("Otter", "123", "password1")],
)
def test_a_refused_form_leaves_the_guest_as_it_was(guest, account, name, password, field):
    assert list(sign_up(guest, name, password).context["form"].errors) == [field]
    assert User.objects.get(pk=guest.user.pk).is_guest
    assert signed_in_as(guest) == "Otter"


def test_sockets_outlive_the_first_password_but_not_the_next(guest):
    cookie = f"rouge_noir_session={guest.cookies['rouge_noir_session'].value}"
    socket = credentials_in([{"cookie": cookie}])[0]
    sign_up(guest, "Otter")
    assert socket in read_again([socket])
    kept = User.objects.get()
    kept.set_password(NEW_PASSWORD)
    kept.save()
    assert socket not in read_again([socket])


def test_signing_in_brings_the_games_along(guest, account):
    imported = {"moves": ["deal"], "import_key": "same"}
    own = Client()
    own.force_login(account)
    games = {practise(own, **imported), practise(guest, **imported), practise(guest)}
    assert "bring along" in guest.get("/accounts/login/").text
    assert "2 games that you played as Otter are now" in told(sign_in_and_bring_guest(guest, "Ann"))
    assert set(account.games.values_list("pk", flat=True)) == games
    assert (signed_in_as(guest), User.objects.count()) == ("Ann", 1)


def test_a_member_is_asked_first_and_another_guest_gets_the_browser_back(guest, account):
    game = practise(guest)
    question = guest.get(sign_in(guest, "Ann", next="/races").url).text
    assert ("Are you Otter?" in question, "has 1 game in" in question) == (True, True)
    assert '<a class="button" href="/races">No,' in question
    assert (signed_in_as(guest), Game.objects.get().player) == ("Ann", guest.user)
    assert "Is that you?" in guest.get("/games").text
    guest.post("/accounts/logout/")
    assert (signed_in_as(guest), guest.get(f"/games/{game}").status_code) == ("Otter", 200)
    assert "Is that you?" not in guest.get("/games").text
    sign_in_and_bring_guest(guest, "Ann")
    assert "Is that you?" not in guest.get("/games").text
    guest.post("/accounts/logout/")
    assert (signed_in_as(guest), Game.objects.get().player) == (None, account)


def test_a_guest_outlasts_the_session_of_a_member_who_never_signs_out(guest, account):
    sign_in(guest, "Ann")
    del guest.cookies["rouge_noir_session"]
    assert signed_in_as(guest) == "Otter"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("step", ["signing in", "bringing"])
def test_wherever_the_database_is_lost_no_game_is(account, step, settings):
    """Each try loses it a little later, and never gets its answer. Bringing takes many queries."""
    settings.RATE_LIMITS = False
    for good in count(step=4 if step == "bringing" else 1):
        browser, queries = new_guest(f"Otter {good}"), count()
        game = practise(browser)
        browser.raise_request_exception = False
        question = step == "bringing" and sign_in(browser, "Ann").url

        def failing(execute, *arguments, queries=queries, good=good):
            if next(queries) >= good and "SAVEPOINT" not in arguments[0]:
                raise OperationalError("disk I/O error")
            return execute(*arguments)

        cookies = deepcopy(browser.cookies)
        with connection.execute_wrapper(failing):
            browser.post(question) if question else sign_in(browser, "Ann")
        browser.cookies = cookies
        browser.post(question) if question else sign_in_and_bring_guest(browser, "Ann")
        assert Game.objects.get(pk=game).player == account, good
        if next(queries) <= good:
            break
    assert good >= 10


def test_a_wrong_password_or_another_players_token_moves_nothing(guest, account):
    game = practise(guest)
    sign_in(guest, "Ann", "not her password")
    guest.get("/api/v1/games", headers={"Authorization": f"Bearer {ApiToken.issue(account)}"})
    assert (signed_in_as(guest), Game.objects.get(pk=game).player) == ("Otter", guest.user)


def test_a_password_reset_brings_the_games_along_too(guest, account):
    game = practise(guest)
    key = f"{user_pk_to_url_str(account)}-{ResetTokens().make_token(account)}"
    form = guest.get(f"/accounts/password/reset/key/{key}/").url
    assert guest.get(form).context["user"] == guest.user
    guest.post(guest.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}).url)
    assert (signed_in_as(guest), Game.objects.get(pk=game).player) == ("Ann", account)


def test_signing_out_warns_first_and_then_frees_the_nickname(guest):
    practise(guest)
    assert 'action="/accounts/logout/"' not in guest.get("/games").text
    assert "lost for good" in guest.get("/accounts/logout/").text
    assert Game.objects.exists()
    guest.post("/accounts/logout/")
    assert (User.objects.count(), Game.objects.count()) == (0, 0)


def test_a_guest_and_its_cookie_last_ninety_days_from_the_last_visit(guest, account):
    away, kept = new_guest("Heron"), new_guest("Lynx")
    practise(away)
    sign_up(kept, "Lynx")
    start = timezone.now()

    def left_after(days):
        with time_machine.travel(start + timedelta(days=days)):
            forget_unused_guests()
        return sorted(User.objects.values_list("username", flat=True))

    with time_machine.travel(start + timedelta(days=89)):
        cookie = guest.get("/guide").cookies["rouge_noir_session"]
    assert cookie["max-age"] >= 90 * 24 * 3600
    assert left_after(90) == ["Ann", "Heron", "Lynx", "Otter"]
    assert left_after(91) == left_after(179) == ["Ann", "Lynx", "Otter"]
    with time_machine.travel(start + timedelta(days=179)):
        assert guest.session.get("_auth_user_id") == str(guest.user.pk)
    assert left_after(180) == ["Ann", "Lynx"]
