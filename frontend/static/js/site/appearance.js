// A classic, blocking script, so that the theme is on <html> before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const moreContrast = matchMedia("(prefers-contrast: more)");
  /** @type {Record<string, unknown>} */
  let chosen = {};
  try {
    chosen = JSON.parse(localStorage.getItem("rouge-noir.settings") ?? "{}") ?? {};
  } catch {
    // Blocked or damaged storage: follow the system.
  }

  /** @param {string} key @param {string} usual @param {string} other @param {boolean} preferOther */
  const choose = (key, usual, other, preferOther) => {
    const isOther = chosen[key] === other || (chosen[key] !== usual && preferOther);
    document.documentElement.dataset[key] = isOther ? other : usual;
  };
  const apply = () => {
    choose("theme", "light", "dark", dark.matches);
    choose("contrast", "normal", "high", moreContrast.matches);
    choose("deck", "classic", "distinct", false);
    choose("letters", "local", "english", false);
  };

  apply();
  dark.addEventListener("change", apply);
  moreContrast.addEventListener("change", apply);
  document.addEventListener("settingschange", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
}
