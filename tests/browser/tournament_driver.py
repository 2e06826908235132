"""Steps that the browser tests of tournaments share."""

from playwright.sync_api import expect

PROJECTOR = {"width": 1920, "height": 1080}

_FAULTS = """() => [...document.querySelectorAll("#screen *:not(#full-screen)")].filter((each) => {
  const { right, bottom, width } = each.getBoundingClientRect();
  const hasText = width > 1 && [...each.childNodes].some((node) => node.data?.trim());
  const isSmall = hasText && parseFloat(getComputedStyle(each).fontSize) < 24;
  return isSmall || right > innerWidth || bottom > innerHeight;
}).map((each) => each.outerHTML.slice(0, 80))"""


def unreadable(page):
    """What is off the big screen, or too small for the back of a room."""
    return page.evaluate(_FAULTS)


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def confirm(page, label, answer=None):
    press(page, label)
    press(page.get_by_role("dialog"), answer or label)
    expect(page.get_by_role("dialog")).to_have_count(0)


def table_in(part):
    """Each row's name and points."""
    expect(part.locator("tbody")).to_be_visible()
    return part.locator("tbody tr").evaluate_all(
        "rows => rows.map((row) => [row.dataset.player, row.querySelector('.score').textContent])"
    )
