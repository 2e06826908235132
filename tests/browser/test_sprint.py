"""Sprints with friends and computers, seen in the pseudo-language on a phone."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.computers.workers import Plans
from games.races.models import Ticket
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.browser.pseudo import NARROW, assert_translated_and_fits, pseudo, use_pseudo_language
from tests.support.deals import sprint_line, stock_sprint
from tests.support.races import post


def button(page, english):
    return page.get_by_role("button", name=pseudo(english), exact=True).last


def stock_sprints(site):
    with site.database():
        stock_sprint()
        return sprint_line(stock_sprint())


def test_a_host_fills_a_room_races_and_ends_it_for_an_absent_rival(site, new_page):
    line = stock_sprints(site)
    me, absent = site.player(), site.player()
    names = [me.name, absent.name, "Merry Gatecrasher"]
    page, visitor = new_page(**NARROW), new_page(**NARROW)
    for each in (page, visitor):
        use_pseudo_language(each, site)
    me.sign_in(page)
    page.goto(f"{site.url}/races?against=friends")
    button(page, "Open a room").click()
    page.locator("[data-key=level-2]").click()
    page.locator("[data-key=level-4]").click()
    page.locator('[data-player="Computer, level 4"] button').click()
    race = page.url.rsplit("/", 1)[1]
    post(absent, f"/races/{race}/join")

    visitor.goto(page.url)
    visitor.locator("#nickname").fill(names[2])
    assert_translated_and_fits(visitor, names)
    visitor.keyboard.press("Enter")
    expect(page.locator(f'[data-player="{names[2]}"] .presence.here')).to_be_visible()
    assert_translated_and_fits(page, names)
    assert_accessible(page)
    page.locator(f'[data-player="{names[2]}"] button').click()
    button(page, "Remove").click()
    expect(visitor.locator(".race-room")).to_contain_text(
        pseudo("The host has taken you out of this race. You can stay here to watch.")
    )

    button(page, "Start the race").click()
    button(page, "Start").click()
    BoardDriver(page).wait_for_cards()
    table = me.game_socket(post(me, f"/races/{race}/join")["game"])
    table.play(*line[:-1])
    expect(visitor.locator(".lane").first).to_have_attribute("data-player", me.name)
    expect(visitor.locator(".lane.leading")).to_have_attribute("data-player", me.name)
    for each in (page, visitor):
        assert_translated_and_fits(each, names)
    expect(button(visitor, "End the race")).to_have_count(0)
    table.play(line[-1])
    expect(button(page, "End the race")).to_be_visible()
    assert_translated_and_fits(page, names)
    button(page, "End the race").click()
    with site.database():
        while Plans().take_turn():
            pass
    expect(visitor.locator(".panel.felt h2")).to_contain_text(
        pseudo("The host ended the race early.")
    )
    expect(visitor.locator("figcaption")).to_have_count(3)
    assert_translated_and_fits(visitor, names)

    button(page, "Rematch").click()
    expect(page.locator(f'.race-list [data-player="{absent.name}"]')).to_contain_text(
        pseudo("Awaited")
    )
    assert_translated_and_fits(page, names)


def test_a_quick_match_offers_a_computer_and_a_win_suggests_the_next_level(new_site, new_page):
    site = new_site()
    line = stock_sprints(site)
    me, page = site.player(), new_page(**NARROW)
    me.sign_in(page)
    page.goto(f"{site.url}/races")
    page.get_by_label("2", exact=True).check()
    page.get_by_label("Anyone", exact=True).check()
    with page.expect_response("**/quick-match"):
        page.get_by_role("button", name="Find a rival").click()
    offer = page.get_by_role("button", name="Race a computer instead")
    expect(offer).to_be_hidden()
    with site.database():
        Ticket.objects.update(since=timezone.now() - timedelta(seconds=10))
    expect(offer).to_be_visible()
    expect(page.get_by_role("button", name="Stop looking")).to_be_visible()
    offer.click()

    BoardDriver(page).wait_for_cards()
    with site.database():
        while Plans().take_turn():
            pass
    race = page.url.rsplit("/", 1)[1]
    me.game_socket(post(me, f"/races/{race}/join")["game"]).play(*line)
    expect(page.locator(".table-end h2")).to_have_text("You beat the computer!")
    expect(page.get_by_role("button", name="Try level 3")).to_be_visible()
    page.goto(f"{site.url}/races")
    expect(page.get_by_label("3", exact=True)).to_be_checked()
    expect(page.get_by_text("You beat level 2. Try level 3.")).to_be_visible()

    use_pseudo_language(page, site)
    for path in ("/leaderboards/ratings", "/races"):
        page.goto(site.url + path)
        assert_translated_and_fits(page, [me.name])
    for choice in ("full", "anyone", "friends"):
        page.locator(f"#new-race [value={choice}]").check()
        assert_translated_and_fits(page, [me.name])
    page.locator("#new-race summary").click()
    assert_translated_and_fits(page, [me.name])
