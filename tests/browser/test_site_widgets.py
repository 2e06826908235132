"""The frame and the widgets that every page shares."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.chromium import PHONE

CHART = """
  window.chosen = [];
  window.chart = drawChart(document.querySelector("main"), {
    type: "step", label: "The race", x: { label: "Move" }, y: { label: "Cards home" },
    series: [
      { name: "<i>Ann</i>", points: [[0, 0], [10, 13], [20, 26]] },
      { name: "Bob", points: [[0, 0], [15, 4]] },
    ],
    bands: [{ from: 15, to: 20, tone: "bad", label: "Lost" }],
    onSelect: (x) => chosen.push(x),
  });
"""


@pytest.fixture
def phone(site, new_page):
    page = new_page(**PHONE)
    site.player().sign_in(page)
    page.goto(f"{site.url}/nowhere")
    return page


def run(page, module, name, code):
    return page.evaluate(f"""async () => {{
      const script = document.querySelector("script[src$='appearance.js']");
      const {{ {name} }} = await import(new URL("{module}.js", script.src));
      {code}
    }}""")


def test_the_accessibility_check_sees_a_fault_in_one_theme(phone):
    assert_accessible(phone, high_contrast=True)
    phone.evaluate("document.querySelector('h1').style.color = '#222'")
    with pytest.raises(AssertionError, match="dark, normal: color-contrast at h1"):
        assert_accessible(phone)


def test_the_header_fits_and_a_table_takes_the_rest_of_the_screen(phone):
    phone.evaluate("document.body.className = 'at-table'")
    for width, height, header in [(360, 640, 44), (640, 360, 30)]:
        phone.set_viewport_size({"width": width, "height": height})
        main = {"x": 0, "y": header, "width": width, "height": height - header}
        assert phone.get_by_role("main").bounding_box() == main
        for control in phone.locator(".site-header nav a:visible, .header-tool:visible").all():
            expect(control).to_be_in_viewport(ratio=0.98)


@pytest.mark.parametrize("language", ["en", "fr", "de", "es"])
def test_the_header_is_one_line_at_every_width(site, new_page, language):
    page = new_page(locale=language)
    for player in (None, site.player(language.ljust(30, "W"))):
        if player:
            player.sign_in(page)
        page.goto(f"{site.url}/about")
        # The narrowest phone, and each width at which the header gains something.
        for width in (360, 433, 737, 897, 1121):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.locator(".site-header").bounding_box()["height"] <= 48, width


def test_every_device_has_the_same_five_doors(phone):
    for width in (320, 390, 1440):
        phone.set_viewport_size({"width": width, "height": 800})
        doors = phone.locator(".site-header nav a:visible")
        expect(doors).to_have_text(["Play", "Daily", "Race", "Learn", "Clubs"])


def test_puzzles_are_one_step_from_the_guide_and_back(site, new_page):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/guide")
    for name, path in (("Puzzles", "/puzzles"), ("Learn", "/guide")):
        link = page.get_by_role("link", name=name, exact=True).last
        expect(link).to_be_in_viewport()
        link.tap()
        page.wait_for_url(f"{site.url}{path}**")


def test_the_skip_link_and_the_menu_work_by_keyboard(phone):
    phone.keyboard.press("Tab")
    expect(phone.get_by_role("link", name="Skip to content")).to_be_in_viewport()
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("main")).to_be_focused()
    menu, my_games = (
        phone.locator(".menu:not(.languages) summary"),
        phone.get_by_role("link", name="My games"),
    )
    menu.press("Enter")
    phone.keyboard.press("Tab")
    expect(my_games).to_be_focused()
    phone.keyboard.press("Escape")
    expect(my_games).to_be_hidden()
    expect(menu).to_be_focused()


def test_the_tap_that_opens_a_dialog_does_not_answer_it(phone):
    ask = """window.answers = [];
      document.querySelector("main").onpointerup = async () =>
        answers.push(await confirmDialog({ title: "Deal?", message: "It cannot be undone." }));"""
    run(phone, "dialog", "confirmDialog", ask)
    phone.touchscreen.tap(20, 100)
    button = phone.get_by_role("button", name="OK").bounding_box()
    phone.wait_for_timeout(500)  # any sooner, it would be half of a double tap
    phone.touchscreen.tap(20, 100)
    expect(phone.locator("dialog")).to_have_count(0)

    for _ in range(2):
        assert phone.evaluate("answers") == [False]
        phone.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    expect(phone.locator("dialog")).to_have_count(0)
    assert phone.evaluate("answers") == [False, True]


def test_a_toast_is_text_and_shows_above_a_dialog(phone):
    run(phone, "dialog", "openDialog", "openDialog({ title: 'Result', body: 'Won.' })")
    run(phone, "announce", "toast", "toast('<b>Copied</b>')")
    expect(phone.get_by_role("dialog").locator(".toast")).to_have_text("<b>Copied</b>")


def test_text_is_copied_without_the_clipboard_api(phone):
    phone.evaluate("delete Navigator.prototype.clipboard")
    assert run(phone, "share", "copyText", "return copyText('Deal 12')")
    phone.evaluate("document.body.append(document.createElement('input'))")
    box = phone.locator("body > input")
    box.press("ControlOrMeta+v")
    expect(box).to_have_value("Deal 12")


def test_every_sound_plays(phone):
    count_notes = """let notes = 0;
      const { start } = AudioScheduledSourceNode.prototype;
      for (const kind of [AudioBufferSourceNode, OscillatorNode]) {
        kind.prototype.start = function (at) { notes++; start.call(this, at); };
      }
      return ["move", "flip", "deal", "home", "refuse", "win"].map((name) => {
        notes = 0;
        play(name);
        return notes;
      });"""
    assert run(phone, "synth", "play", count_notes) == [1, 1, 10, 2, 2, 7]


def test_a_failed_request_is_explained(phone):
    fail = "return api('POST', '/games', { deal: 'x' }).catch((e) => [e.status, e.message])"
    status, message = run(phone, "api", "api", fail)
    assert status == 422
    assert "deal" in message.lower()
    phone.context.set_offline(True)
    status, message = run(phone, "api", "api", fail)
    assert status == 0
    assert "cannot be reached" in message


def test_a_chart_is_chosen_from_and_read_without_sight(phone):
    run(phone, "chart", "drawChart", CHART)
    slider = phone.get_by_role("slider", name="The race")
    for key in ("ArrowRight", "End", "End"):
        slider.press(key)
    expect(slider).to_have_attribute("aria-valuetext", "Move 20, <i>Ann</i> 26, Bob 4, Lost")
    slider.tap(position={"x": 5, "y": 50})
    assert phone.evaluate("chosen") == [10, 20, 0]

    phone.get_by_text("Show the figures").click()
    expect(phone.get_by_role("row").nth(3).locator("*")).to_have_text(["15", "13", "4", "Lost"])
    assert_accessible(phone)
    for series in ([], [{"name": "Ann", "points": [[3, 0]]}]):
        phone.evaluate("(series) => chart.update({ type: 'bar', series, bands: [] })", series)
        assert "NaN" not in slider.inner_html()
