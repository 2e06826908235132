"""Steps that the browser tests of tournaments share."""

from playwright.sync_api import expect

PROJECTOR = {"width": 1920, "height": 1080}

_FITS = """() => [...document.querySelectorAll("#screen *:not(#full-screen)")].every((each) => {
  const { right, bottom, width } = each.getBoundingClientRect();
  const hasText = width > 1 && [...each.childNodes].some((node) => node.data?.trim());
  const isLegible = !hasText || parseFloat(getComputedStyle(each).fontSize) >= 24;
  return isLegible && right <= innerWidth && bottom <= innerHeight;
})"""


def fits_the_screen(page):
    """Nothing is cut off, and no text is too small for the back of a room."""
    return page.evaluate(_FITS)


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
