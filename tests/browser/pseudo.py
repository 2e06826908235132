"""Looking at a page in the pseudo-language, where text from the catalogues has no plain letter."""

import contextlib
import re

from games.core.text.languages import PSEUDO
from tools.messages.pseudo import disguise

NARROW = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}

_SAME_IN_EVERY_LANGUAGE = re.compile(
    r"Rouge et Noir|\bt\d+-(?:[tf]\d+|s)\b|\b(?:standard|classic)-\d\b|\w+://\S+|\S+@\S+|\bUTC\b"
    r"|\b[0-9a-f]{10}\b"  # what tells deleted players apart
)

_TEXTS = """() => {
  const texts = [document.title, document.querySelector("meta[name=description]")?.content];
  const spoken = ["aria-label", "aria-description", "aria-roledescription", "aria-valuetext"];
  const exempt = 'script, style, noscript, textarea, code, kbd, [translate="no"]';
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest(exempt)) continue;
    const shown = element.closest("select, svg") ?? element;
    if (!shown.checkVisibility() && getComputedStyle(shown).display !== "contents") continue;
    for (const name of [...spoken, "title", "alt", "placeholder"]) {
      texts.push(element.getAttribute(name));
    }
    if (element.matches("input[type=submit], input[type=button]")) texts.push(element.value);
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const side of ["::before", "::after"]) {
      const { content } = getComputedStyle(element, side);
      if (!content.includes("url(")) texts.push(content.match(/"(.*)"/)?.[1]);
    }
  }
  return texts.filter(Boolean);
}"""

_OVERFLOWS = """() => {
  const found = [];
  const width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  const outside = (inner, left, right) => inner.left < left - 1.5 || inner.right > right + 1.5;
  function fault(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    let why = text.width > 0 && outside(text, 0, width) && "runs off the screen";
    for (let box = node.parentElement; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      const rect = box.getBoundingClientRect();
      // Hidden from sight, shortened on purpose, or within reach by scrolling.
      if (style.clipPath !== "none" || style.textOverflow === "ellipsis") return false;
      if (/auto|scroll/.test(style.overflowX) && !box.matches("dialog, .dialog-body, main")) {
        return why === "runs off the screen" ? false : why;
      }
      const bounds = style.overflowX !== "visible" || box.matches("button, .button, label, td, th");
      if (bounds && rect.width > 0 && outside(text, rect.left, rect.right)) {
        why = `does not fit its ${box.localName}`;
      }
    }
    return why;
  }
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    if (!node.data.trim() || !node.parentElement.checkVisibility()) continue;
    const why = fault(node);
    if (why) found.push(`“${node.data.trim()}” ${why}`);
  }
  return found;
}"""


def use_pseudo_language(page, site):
    page.context.add_cookies([{"name": "rouge_noir_language", "value": PSEUDO, "url": site.url}])


def pseudo(english):
    """How a message reads there, for finding a button by its name."""
    return disguise(english)


def texts_of(page):
    """All that can be seen or is spoken."""
    return page.evaluate(_TEXTS)


def untranslated(page, names=()):
    """Text, seen or spoken, with a word of plain letters. `names` are what players typed."""
    found = []
    for text in texts_of(page):
        rest = _SAME_IN_EVERY_LANGUAGE.sub("", text)
        for name in sorted(names, key=len, reverse=True):
            rest = rest.replace(name, "")
        if re.search("[A-Za-z]{2}", rest):
            found.append(" ".join(text.split()))
    return list(dict.fromkeys(found))


def overflows(page):
    """Text that is cut off or spills out, at the page's present width."""
    return page.evaluate(_OVERFLOWS)


@contextlib.contextmanager
def large_text(page):
    """As when the browser's text size is set to 200%."""

    def set_size(pixels):
        # A session takes this command once.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{pixels}px"

    set_size(32)
    yield
    set_size(16)


def assert_translated_and_fits(page, names=()):
    assert page.locator("html").get_attribute("lang").lower() == PSEUDO
    faults = [*untranslated(page, names), *overflows(page)]
    assert not faults, f"{page.url}: {faults}"
