"""Checks the page as it stands against WCAG 2.2 AA, with axe-core."""

from functools import cache
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Evaluated through the debugger, which the page's CSP does not restrict.
FIND_VIOLATIONS = """async (looks) => {
  const root = document.documentElement;
  const before = { theme: root.dataset.theme, contrast: root.dataset.contrast };
  const found = [];
  for (const [index, look] of looks.entries()) {
    Object.assign(root.dataset, look);
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    // Only the colours differ after the first look.
    const runOnly = index
      ? ["color-contrast", "link-in-text-block"]
      : ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, nodes } of violations) {
      for (const { target, failureSummary } of nodes) {
        found.push(`${look.theme}, ${look.contrast}: ${id} at ${target}\\n${failureSummary}`);
      }
    }
  }
  Object.assign(root.dataset, before);
  return found;
}"""


@cache
def axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page, *, high_contrast=False):
    """Fail on any violation in the light or the dark theme, and in high contrast if asked."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {axe_source()} }}")
    contrasts = ["normal", "high"] if high_contrast else ["normal"]
    looks = [{"theme": t, "contrast": c} for c in contrasts for t in ("light", "dark")]
    violations = page.evaluate(FIND_VIOLATIONS, looks)
    assert not violations, f"{page.url}\n" + "\n".join(violations)
