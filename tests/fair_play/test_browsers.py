"""The marker of a browser, and what a player can do with all that the checks keep."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.accounts.models import ApiToken, User
from games.fair_play.browsers import COOKIE, COOKIE_DAYS, MARK_DAYS, games_sharing_a_browser
from games.fair_play.models import BrowserMark, Check, Flag
from games.fair_play.own_data import CHECK_DAYS, forget_old_marks_and_checks
from games.fair_play.workers import Checks
from games.players.deletion import delete_account
from tests.fair_play.playing import play_daily
from tests.support.accounts import own_data
from tests.support.dailies import hold_challenge
from tests.support.play import seal

pytestmark = pytest.mark.django_db
START = "/api/v1/daily/attempt"


@pytest.fixture
def ada(client):
    hold_challenge()
    user = User.objects.create_user("Ada")
    client.force_login(user)
    return user


def test_two_accounts_share_a_browser_but_not_merely_an_address(client, ada):
    bo, cy, elsewhere = User.objects.create_user("Bo"), User.objects.create_user("Cy"), Client()
    cookie = client.post(START).cookies[COOKIE]
    client.post("/accounts/logout/")
    for browser, player in ((client, bo), (client, bo), (elsewhere, cy)):
        browser.force_login(player)
        browser.post(START)
    sharing = [games_sharing_a_browser(each.games.get()) for each in (ada, bo, cy)]
    assert [[game.player for game in games] for games in sharing] == [[bo], [ada], []]
    assert (cookie["httponly"], cookie["max-age"]) == (True, COOKIE_DAYS * 24 * 3600)
    assert BrowserMark.objects.count() == 3
    assert cookie.value not in str(list(BrowserMark.objects.values()))


def test_visitors_readers_and_programs_are_not_marked(client, ada):
    token = {"Authorization": f"Bearer {ApiToken.issue(ada)}"}
    answers = [Client().get("/"), Client().post(START), client.get("/daily")]
    answers.append(Client().post(START, headers=token))
    assert [COOKIE in answer.cookies for answer in answers] == [False] * 4
    assert not BrowserMark.objects.exists()


def test_a_client_that_spoils_the_cookie_cannot_fill_the_table(client, ada):
    for _ in range(25):
        client.cookies[COOKIE] = "x" * 500
        assert client.post(START).status_code == 200
    assert BrowserMark.objects.count() == 20


def test_marks_and_counts_expire_but_no_mark_before_its_deal_is_sealed(client, ada):
    client.post(START)
    play_daily(hold_challenge(), User.objects.create_user("Bo"), 3000)

    def kept_after(days):
        with time_machine.travel(timezone.now() + timedelta(days)):
            forget_old_marks_and_checks()
        return BrowserMark.objects.count(), Check.objects.count()

    assert kept_after(MARK_DAYS) == (1, 1)
    seal(hold_challenge().deal)
    kept = map(kept_after, (MARK_DAYS - 1, MARK_DAYS, CHECK_DAYS + 1))
    assert list(kept) == [(1, 1), (0, 1), (0, 0)]


def test_a_deleted_accounts_mark_goes_when_its_deal_is_sealed(client, ada):
    client.post(START)
    delete_account(ada)
    forget_old_marks_and_checks()
    assert BrowserMark.objects.count() == 1
    seal(hold_challenge().deal)
    forget_old_marks_and_checks()
    assert BrowserMark.objects.count() == 0


def test_all_of_it_is_in_the_download_and_goes_with_the_account(client, ada, settings):
    settings.AUTO_HOLD = True
    challenge = hold_challenge()
    game = play_daily(challenge, ada, 10)
    client.post(START)
    assert Checks().take_turn()
    assert own_data(client)["fair_play"]["checks"] == []
    seal(challenge.deal)
    mine = own_data(client)["fair_play"]
    assert mine["browser_marks"][0]["digest"] == BrowserMark.objects.get().digest
    assert (mine["checks"][0]["game"], mine["flags"][0]["automatic"]) == (game.pk, True)
    delete_account(ada)
    game.refresh_from_db()
    assert [model.objects.count() for model in (BrowserMark, Check, Flag)] == [0, 0, 0]
    assert game.held


def test_a_browser_behind_a_proxy_that_asks_for_a_password_is_marked(client, ada):
    client.post(START, headers={"Authorization": "Basic Y2x1YjpjbHVi"})
    assert BrowserMark.objects.filter(game__player=ada).count() == 1


def test_evidence_from_hidden_cards_is_downloaded_only_after_the_seal(client, ada):
    challenge = hold_challenge()
    pace = {"code": "fast_pace", "moves": 40, "ms": 9000}
    luck = {"code": "foresight", "rows": 6, "one_in": 2000, "games": 1}
    Flag.objects.create(game=play_daily(challenge, ada, 2000), evidence=[pace, luck])

    def downloaded():
        return own_data(client)["fair_play"]["flags"][0]["evidence"]

    assert downloaded() == [pace]
    seal(challenge.deal)
    assert downloaded() == [pace, luck]
