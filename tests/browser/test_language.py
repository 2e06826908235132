import pytest
from playwright.sync_api import expect

from tests.browser.pseudo import NARROW, overflows, pseudo, untranslated, use_pseudo_language
from tests.browser.table_driver import TableDriver
from tests.support.programs import eventually


def piles(page):
    page.locator('.table[data-status="playing"] [data-in]').first.wait_for(state="attached")
    return page.locator("[data-in]").evaluate_all(
        "cards => cards.map(({dataset}) => dataset.in + dataset.depth + dataset.card).sort()"
    )


def test_a_game_carries_on_in_another_language_and_its_cards_take_either_letters(site, page):
    page.goto(f"{site.url}/deal/1")
    opening = piles(page)
    page.get_by_role("button", name="Stock:").click()
    expect(page.locator('[data-pile="stock"]')).to_have_attribute("data-cards", "57")
    dealt = piles(page)

    page.get_by_title("Language").click()
    page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    assert piles(page) == dealt != opening
    expect(page.get_by_role("button", name="Talon : 6 rangées restantes")).to_be_visible()

    king = page.locator(".board-slot-sequence").first
    expect(king.locator(".art-local")).to_be_visible()
    page.get_by_role("button", name="Réglages").first.click()
    page.get_by_role("radio", name="K Q J").check()
    expect(king.locator(".art-english")).to_be_visible()
    expect(king.locator(".art-local")).to_be_hidden()

    page.get_by_role("radio", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en-GB")
    assert piles(page) == dealt


@pytest.mark.parametrize(
    ("locale", "refusal", "has_own_jack"),
    [
        ("de-AT", "♥6 passt nur auf eine schwarze 7.", True),
        ("es-MX", "El 6♥ va sobre un 7 negro.", False),
    ],
)
def test_a_phones_table_in_german_and_spanish(site, new_page, locale, refusal, has_own_jack):
    page = new_page(**NARROW, locale=locale)
    page.goto(f"{site.url}/deal/1")
    board = TableDriver(page).board
    board.wait_for_cards()
    board.play("t1-t2", by="drag")

    expect(page.get_by_text(refusal).first).to_be_visible()
    assert overflows(page) == []
    assert page.locator(".site-header nav").evaluate("nav => nav.scrollWidth <= nav.clientWidth")

    page.goto(f"{site.url}/deal/3")
    board.wait_for_cards()
    board.play("deal")
    jack = page.locator('[data-card^="J"]').first
    expect(jack).to_be_visible()
    expect(jack.locator(".art-local")).to_have_count(int(has_own_jack))


def test_the_chosen_language_holds_offline(new_site, new_page):
    site, page = new_site(), new_page(service_workers="allow")

    def kept_in(language):
        worker = "navigator.serviceWorker.controller"
        ready = f"{worker}?.scriptURL.endsWith('={language}') && {worker}.state === 'activated'"
        eventually(lambda: page.evaluate(ready))

    page.goto(f"{site.url}/play")
    kept_in("en-GB")
    page.get_by_title("Language").click()
    page.get_by_role("button", name="Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    kept_in("fr")
    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()

    expect(page.get_by_role("button", name="Talon : 7 rangées restantes")).to_be_visible()
    page.get_by_role("button", name="Réglages").first.click()
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_text("Impossible de changer de langue.")).to_be_visible()
    expect(page.get_by_role("radio", name="Français")).to_be_checked()


def test_the_pseudo_language_finds_what_is_untranslated_or_too_long(site, new_page):
    page = new_page(**NARROW)
    use_pseudo_language(page, site)
    page.goto(f"{site.url}/offline")
    page.evaluate("document.querySelector('main').replaceChildren(); document.title = ''")
    page.get_by_role("button", name=pseudo("Settings")).click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert (untranslated(page), overflows(page)) == ([], [])

    page.locator(".dialog-body").evaluate("""(body) => {
      body.innerHTML = `<p>Hello Ann</p><p>Ann</p><p hidden>Unseen</p><a aria-label="Spoken">×</a>
        <button>ééééééééééééééé</button>`;
      Object.assign(body.lastChild.style, { width: "30px", whiteSpace: "nowrap" });
    }""")
    assert untranslated(page, names=["Ann"]) == ["Hello Ann", "Spoken"]
    assert overflows(page) == ["“ééééééééééééééé” does not fit its button"]


def test_a_sentence_holds_elements_in_the_translations_order_and_names_stay_text(site, page):
    page.goto(f"{site.url}/offline")

    assert (
        page.evaluate("""async () => {
      const base = document.querySelector("script[src$='appearance.js']").src;
      const { sentence } = await import(new URL("../words/i18n.js", base));
      const [p, a, b] = ["p", "a", "b"].map((tag) => document.createElement(tag));
      const parts = { a, b, name: "<a>", count: 0 };
      p.append(...sentence("<b>%(name)s, <a>%(count)s</a></b> <i>!", parts));
      return p.innerHTML;
    }""")
        == "<b>&lt;a&gt;, <a>0</a></b> &lt;i&gt;!"
    )
