// A classic, blocking script, so that the theme is on <html> before the first paint.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const moreContrast = matchMedia("(prefers-contrast: more)");
  const { dataset } = document.documentElement;
  /** Blocked or damaged storage follows the system. @param {string} key */
  const stored = (key) => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
    } catch {
      return {};
    }
  };
  /** @type {Record<string, string>} */
  let chosen = stored("rouge-noir.settings");
  // What another device has changed. settings.js will store it.
  const saved = JSON.parse(dataset.settings ?? "null");
  const link = stored("rouge-noir.settings.account");
  if (saved && (saved.account !== link.account || saved.revision > link.revision)) {
    chosen = { ...chosen, ...saved.settings };
  }

  /** @param {string} key @param {string} usual @param {string} other @param {boolean} preferOther */
  const choose = (key, usual, other, preferOther) => {
    const isOther = chosen[key] === other || (chosen[key] !== usual && preferOther);
    dataset[key] = isOther ? other : usual;
  };
  const apply = () => {
    choose("theme", "light", "dark", dark.matches);
    choose("contrast", "normal", "high", moreContrast.matches);
    // The styles have the usual look for any value that they do not know.
    for (const key of ["deck", "letters", "felt", "back"]) dataset[key] = chosen[key] ?? "";
  };

  apply();
  dark.addEventListener("change", apply);
  moreContrast.addEventListener("change", apply);
  document.addEventListener("settingschange", (event) => {
    chosen = /** @type {CustomEvent} */ (event).detail;
    apply();
  });
}
