import re

from playwright.sync_api import expect

from games.accounts.models import User
from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, use_pseudo_language
from tests.support.chromium import PHONE
from tests.support.dailies import hold_challenge, post_result
from tests.support.programs import eventually


def test_staff_clear_a_held_result_and_rename_a_reported_player(new_site, new_page, settings):
    settings.AUTO_HOLD = True
    site = new_site(
        ROUGE_NOIR_INVITATION_ONLY="on",
        ROUGE_NOIR_SITE_NAME="1848",
        ROUGE_NOIR_NOTICE="20:00",
    )
    quick, slow, host = map(site.person, ("Quick", "Slow", "Host"))
    with site.database():
        User.objects.filter(pk=host.user.pk).update(is_staff=True, is_superuser=True)
        challenge = hold_challenge()
        post_result(challenge, slow.user, 2, pace_ms=5000)
        assert post_result(challenge, quick.user, 104, pace_ms=5).game.held

    watcher, staff = new_page(**PHONE), new_page()
    slow.sign_in(watcher)
    watcher.goto(f"{site.url}/daily")
    names = watcher.locator(".standings-table .player-name")
    expect(names).to_have_text(["Slow"])
    watcher.evaluate("window.notReloaded = true")

    host.sign_in(staff)
    staff.goto(f"{site.url}/guide")
    staff.get_by_label("1 case to moderate").click()
    staff.get_by_role("link", name="Moderation").click()
    case = staff.get_by_role("region", name="Quick")
    expect(case).to_contain_text("No replay until the deal is sealed")
    assert_accessible(staff)
    case.get_by_role("button", name="Clear").dblclick()
    expect(staff.get_by_text("Nothing is waiting.")).to_be_visible()
    expect(names).to_have_text(["Quick", "Slow"])
    assert watcher.evaluate("window.notReloaded")

    flag = watcher.get_by_role("link", name="Report")
    expect(flag).to_be_hidden()
    watcher.locator("[data-player=Quick] td").last.tap()
    flag.tap()
    watcher.get_by_label("The name is offensive").check()
    watcher.get_by_role("button", name="Send the report").tap()
    expect(watcher.get_by_text("Thank you.")).to_be_visible()

    staff.get_by_role("button", name="Make a link").click()
    expect(staff.locator("code")).to_have_text(re.compile(r"^http://.+/invitations/\w+$"))
    in_pseudo = new_page(**NARROW)
    host.sign_in(in_pseudo)
    use_pseudo_language(in_pseudo, site)
    in_pseudo.goto(f"{site.url}/moderation")
    assert_translated_and_fits(in_pseudo, ["Quick", "Slow", "Host"])
    case.get_by_label("New name").fill("Calm Heron")
    case.get_by_role("button", name="Rename").click()
    expect(names).to_have_text(["Calm Heron", "Slow"])

    player = new_page()
    quick.sign_in(player)
    player.goto(f"{site.url}/play")
    told = player.locator(".toast", has_text="from “Quick” to “Calm Heron”")
    told.get_by_role("button", name="OK").click()
    expect(told).to_be_hidden()
    player.goto(f"{site.url}/about")
    expect(player.get_by_text("It is no longer held.")).to_be_visible()
    expect(player.get_by_text("changed your name")).to_have_count(0)


def test_the_hosts_notice_waits_for_the_table_while_a_game_is_dealt(new_site, page):
    site = new_site(ROUGE_NOIR_NOTICE="Closing at eight")
    site.person().sign_in(page)
    held = []
    page.route("**/api/v1/games", lambda route: held.append(route))
    page.goto(f"{site.url}/play", wait_until="commit")
    eventually(lambda: page.evaluate("document.readyState") != "loading" and held, "the request")
    expect(page.get_by_role("heading", name="Dealing…")).to_be_visible()
    assert "Closing at eight" not in page.content()
    held[0].continue_()
    page.wait_for_url("**/games/*")
    expect(page.locator(".toast")).to_have_text("Closing at eight")
