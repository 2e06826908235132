"""What the table and the live pages say of a finished game."""

import re
from datetime import timedelta

from django.db.models import F
from playwright.sync_api import expect

from games.accounts.models import User
from games.play.models import Game
from games.players.deletion import delete_account
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import NUMBERED_WINS
from tests.support.play import act
from tests.support.races import post, running


def test_second_home_in_a_race_is_headed_by_its_place(site, page):
    me, rival = site.person(), site.person()
    _, (mine, theirs), line = running(me, rival)
    rival.game_socket(theirs).play(*line)
    table = TableDriver(page).open(me, mine)
    me.game_socket(mine).play(*line)
    expect(table.result.get_by_role("heading")).to_have_text("2nd of 2")
    expect(table.result).to_contain_text("has as many cards home, and got there first.")
    expect(page.locator("[data-figure=place]")).to_have_text("2nd of 2")
    assert_accessible(page)
    page.get_by_role("button", name="Results and replays").click()
    expect(page.get_by_role("heading", name="2nd of 2")).to_be_visible()
    expect(page.get_by_text(f"got there first. {rival.name} won the race.")).to_be_visible()
    page.goto(f"{site.url}/games")
    expect(page.locator(".games .badge")).to_have_text(["2nd of 2"])


def test_a_tie_for_first_names_both(site, page):
    me, rival = site.player("tied-ada"), site.player("tied-ben")
    _, (mine, theirs), _ = running(me, rival)
    table = TableDriver(page).open(me, mine)
    me.game_socket(mine).act("resign")
    expect(table.result.get_by_role("heading")).to_have_text("Joint 1st of 2 so far")
    rival.game_socket(theirs).act("resign")
    expect(table.result.get_by_role("heading")).to_have_text("Joint 1st of 2")
    expect(table.result).to_contain_text("tied-ada and tied-ben tied for first.")


def test_a_ghost_races_clock_goes_on_while_the_player_is_away(site, page):
    me = site.player()
    ghost = me.new_game(deal="1", moves=NUMBERED_WINS["1"], seconds=3600)
    game = post(me, f"/ghosts/{ghost}/race")["id"]
    with site.database():
        back = F("opens_at") - timedelta(minutes=5, seconds=5)
        Game.objects.filter(pk=game).update(opens_at=back, started_at=back)
    table = TableDriver(page).open(me, game)
    expect(table.figure("time")).to_have_text(re.compile(r"^[56]:\d\d$"))
    page.reload()
    expect(table.figure("time")).to_have_text(re.compile(r"^[56]:\d\d$"))


def test_an_imported_game_says_that_it_counts_nowhere(site, page):
    me = site.player()
    table = TableDriver(page).open(me, me.new_game(deal="1", moves=NUMBERED_WINS["1"]))
    expect(table.result.get_by_role("heading")).to_have_text("You won!")
    expect(table.result).to_contain_text("This game was imported")


def test_open_pages_show_a_dailys_score_and_then_that_it_is_struck(new_site, new_page):
    site = new_site()
    me, staff = site.player(), site.player()
    with site.database():
        User.objects.filter(pk=staff.user.pk).update(is_staff=True, is_superuser=True)
        attempt = post_result(hold_challenge(), me.user, 1, resign=False)
        moves = attempt.game.actions.count()
        act(attempt.game.pk, "deal", "resign")
    table = TableDriver(new_page()).open(me, attempt.game.pk)
    day, front = table.page.context.new_page(), table.page.context.new_page()
    day.goto(f"{site.url}/daily")
    front.goto(site.url)
    for result in (table.result, day.locator("#my-result")):
        expect(result.get_by_role("heading")).to_have_text("1 card home")
        expect(result).to_contain_text(f"{moves} moves in 0:{moves:02}")
    expect(front.get_by_text("1-day streak")).to_be_visible()

    admin = new_page()
    staff.sign_in(admin)
    admin.goto(f"{site.url}/admin/daily/attempt/")
    admin.locator(".action-select").check()
    admin.locator("select[name=action]").select_option("strike")
    admin.locator("button[name=index]").click()
    for result in (table.result, day.locator("#my-result")):
        expect(result.get_by_role("heading")).to_have_text("Result struck")
        expect(result.get_by_role("button", name="Share")).to_have_count(0)
    front.reload()
    expect(front.get_by_text("Result struck")).to_be_visible()
    expect(front.get_by_text("1-day streak")).to_have_count(0)


def test_a_deleted_player_is_plain_text_in_the_standings(site, page):
    me, rival = site.player(), site.player()
    race, games, _ = running(me, rival)
    with site.database():
        act(games[0], "resign")
        delete_account(rival.user)
    page.goto(f"{site.url}/races/{race}")
    standings = page.get_by_role("table", name="Standings")
    expect(standings).to_contain_text("deleted player")
    expect(standings.get_by_role("link")).to_have_text([me.name])


def test_a_practice_game_is_deleted_only_after_a_yes(site, page):
    me = site.player()
    running(me, site.player())
    game = me.new_game(deal="7")
    me.sign_in(page)
    page.goto(f"{site.url}/games")
    rows, delete = page.locator(".games li"), page.get_by_role("button", name="Delete")
    expect(rows).to_have_count(2)
    expect(delete).to_have_count(1)
    delete.click()
    assert_accessible(page)
    page.get_by_role("button", name="Keep it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert me.get(f"/api/v1/games/{game}").status_code == 200
    delete.click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(rows).to_have_count(1)
    assert me.get(f"/api/v1/games/{game}").status_code == 404
