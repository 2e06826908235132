from playwright.sync_api import expect

from games.accounts.models import User
from tests.browser.axe import assert_accessible
from tests.browser.pseudo import NARROW, assert_translated_and_fits, use_pseudo_language
from tests.support.accounts import PASSWORD
from tests.support.programs import eventually


def test_staff_reach_the_status_page_and_read_its_chart(new_site, new_page):
    site = new_site(DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    host, ada = site.person("Host"), site.player("Ada")
    with site.database():
        User.objects.filter(pk=host.user.pk).update(is_staff=True, is_superuser=True)
    for _ in range(3):
        ada.game_socket(ada.new_game())
    eventually(lambda: site.backups, "the daily backup")

    host.sign_in(page := new_page())
    page.goto(f"{site.url}/guide")
    page.locator(".site-header summary", has_text="Host").click()
    page.get_by_role("link", name="Site status").click()
    expect(page.get_by_role("region", name="Online now: 1")).to_contain_text("Ada")
    page.get_by_text("Show the figures").click()
    expect(page.get_by_role("row").last.get_by_role("cell")).to_have_text(["3", "1", "2"])
    assert_accessible(page)

    host.sign_in(phone := new_page(**NARROW))
    use_pseudo_language(phone, site)
    phone.goto(f"{site.url}/status")
    expect(phone.locator(".chart-canvas svg")).to_be_visible()
    assert_translated_and_fits(phone, ["Host", "Ada"])


def test_a_superuser_gives_the_password_again_and_gets_the_latest_backup(new_site, page):
    site = new_site(DATABASE_URL="", ROUGE_NOIR_DAILY_BACKUPS="")
    site.succeed("staff", "Host", input=PASSWORD)
    host = site.visitor()
    with site.database():
        host.user = User.objects.get(username="Host")
    host.sign_in(page)
    eventually(lambda: site.backups, "the daily backup")
    site.succeed("backup")
    page.goto(f"{site.url}/status")
    page.get_by_role("link", name="Download the backup").click()
    expect(page.get_by_text("A backup holds everyone’s data")).to_be_visible()
    page.locator("input[type=password]").fill(PASSWORD)
    with page.expect_download() as started:
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Site status")).to_be_visible()
    assert started.value.suggested_filename == site.backups[-1].name
    assert started.value.path().read_bytes() == site.backups[-1].read_bytes()
