"""Every page in the pseudo-language on a phone, with long names, and again at 200% text."""

from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from playwright.sync_api import expect

from games.accounts.models import NAME_LENGTH
from games.clubs.models import Club
from games.contests.contest import set_struck
from games.daily.days import today
from games.play.models import Game
from games.play.practice import practise
from games.players.deletion import delete_account
from tests.browser.pseudo import (
    NARROW,
    assert_translated_and_fits,
    large_text,
    overflows,
    pseudo,
    untranslated,
    use_pseudo_language,
)
from tests.browser.table_driver import TableDriver
from tests.support.clubs import finished_tournament
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS
from tests.support.pages import FOR_PLAYERS, FOR_VISITORS
from tests.support.passkeys import stored_passkey
from tests.support.play import seal
from tests.support.races import post, running, seated, stock_only

NAMES = ["Hélène".ljust(NAME_LENGTH, "W"), "Mary O'Neill".ljust(NAME_LENGTH, "M")]
"""As wide as names can be."""
LEAST_BOARD_HEIGHT = 150


def populate(site):
    """A player who has done everything, and the values for the addresses of tests.support.pages."""
    me, rival = map(site.player, NAMES)
    leaver = site.player()
    with site.database():
        old, current = hold_challenge(3), hold_challenge()
        daily = post_result(old, me.user, 104).game
        post_result(old, leaver.user, 2)
        for player, cards_home in ((me, 3), (rival, 1)):
            post_result(current, player.user, cards_home)
        seal(old.deal)
        made_up = hold_challenge(1, sealed=True)
        practise(me.user, made_up.deal)
        delete_account(leaver.user)
    finished_race, games, _ = running(me, rival)
    for player, game in zip((me, rival), games, strict=True):
        player.game_socket(game).act("resign")
    won = me.new_game(deal="1", moves=NUMBERED_WINS["1"], seconds=600, aids=["hint", "undo"])
    open_game = post(me, "/games", same_deal_as=daily.pk)["id"]
    ghost_game = post(me, f"/ghosts/{won}/race")["id"]
    me.game_socket(ghost_game).act("resign")
    club = post(me, "/clubs", name=NAMES[0], listed=True)
    post(rival, f"/clubs/{club['id']}/join")
    post(me, "/tournaments", name=NAMES[1], club=club["id"])
    with site.database():
        finished_tournament(Club.objects.get(), {me.user: 1.5, rival.user: 1.5}, name=NAMES[1])
        passkey = Authenticator.objects.create(user=me.user, type="webauthn", data=stored_passkey())
    return me, {
        "passkey": passkey.pk,
        "link_key": post(rival.with_cookie(), "/sign-in-links")["url"].rpartition("/")[2],
        "club": club["id"],
        "club_key": club["invitation"],
        "name": me.name,
        "today": today(),
        "sealed_day": old.day,
        "missed_day": old.day + timedelta(1),
        "made_up_day": made_up.day,
        "daily_game": daily.pk,
        "won_game": won,
        "open_game": open_game,
        "ghost_game": ghost_game,
        "watch_key": post(me, f"/games/{open_game}/watch")["url"].rpartition("/")[2],
        "finished_race": finished_race,
        "waiting_tournament": tournament_of(me, rival),
        "finished_tournament": tournament_of(me, rival, then=("start-round", "finish")),
        "waiting_race": seated(me, rival)[0],
    }


def tournament_of(*players, then=()):
    """The first organises it."""
    stock_only(players[0].site)
    tournament = post(players[0], "/tournaments", name=NAMES[0], drop_worst=True)["id"]
    for player in players:
        post(player, f"/tournaments/{tournament}/join")
    for verb in then:
        post(players[0], f"/tournaments/{tournament}/{verb}")
    return tournament


@pytest.fixture(scope="module")
def scene(site_factory):
    site = site_factory().start()
    yield site, *populate(site)
    site.close()


@pytest.fixture
def page(new_page, scene):
    page = new_page(**NARROW)
    use_pseudo_language(page, scene[0])
    return page


def squashed_boards(page):
    heights = page.locator(".board:visible").evaluate_all("all => all.map(b => b.clientHeight)")
    return [f"a board is {height} px high" for height in heights if height < LEAST_BOARD_HEIGHT]


@pytest.mark.parametrize("addresses", [FOR_VISITORS, FOR_PLAYERS], ids=["visitor", "player"])
def test_every_page_is_translated_and_fits(scene, page, addresses):
    site, me, values = scene
    if addresses is FOR_PLAYERS:
        me.sign_in(page)
    faults = {}

    for address in addresses:
        page.goto(site.url + address.format(**values), wait_until="networkidle")
        expect(page.get_by_role("heading", name=pseudo("Not found"))).to_have_count(0)
        found = untranslated(page, NAMES) + overflows(page)
        with large_text(page):
            found += [f"at 200%, {fault}" for fault in overflows(page) + squashed_boards(page)]
        if found:
            faults[address] = found

    assert not faults, "\n".join(f"{address}: {found}" for address, found in faults.items())


def test_the_dialogs_and_panels_of_the_lists_and_the_daily(scene, page):
    site, me, values = scene
    table = TableDriver(page)

    def press(english, within=page):
        within.get_by_role("button", name=pseudo(english), exact=True).first.click()

    def check(shown):
        expect(shown).to_be_visible()
        assert_translated_and_fits(page, [*NAMES, newcomer.name])
        with large_text(page):
            assert overflows(page) == []

    newcomer = site.player()
    me.sign_in(page)
    page.goto(f"{site.url}/games")
    press("Delete")
    check(table.dialog)
    page.goto(f"{site.url}/games/{values['daily_game']}/replay")
    page.get_by_text(pseudo("More"), exact=True).click()
    check(page.locator("#share"))

    page.context.clear_cookies()
    use_pseudo_language(page, site)
    newcomer.sign_in(page)
    page.goto(f"{site.url}/daily")
    check(page.locator("#start"))
    press("Start my attempt")
    table.expect_connection("online")
    table.tool("resign").click()
    check(table.dialog)
    press("Finish and post my score", table.dialog)
    check(page.get_by_role("button", name=pseudo("Share")))
    with site.database():
        set_struck(Game.objects.get(player=newcomer.user), True)
    check(table.result.get_by_text(pseudo("Result struck")))
    for address, part in (("/daily", "#my-result"), ("/", "#daily-panel")):
        page.goto(site.url + address)
        check(page.locator(part))
