import { gettext, language, pgettext } from "../words/i18n.js";
import { openDialog } from "./dialog.js";
import { el, fieldset } from "./dom.js";
import { FACE_LETTERS } from "./format.js";
import { changeLanguage } from "./language.js";
import { settings } from "./settings.js";
import { playSound } from "./sound.js";

/** @import {Settings} from "./settings.js" */

const LOCAL = Object.values(FACE_LETTERS).join(" ");
const ENGLISH = Object.keys(FACE_LETTERS).join(" ");

/** @type {[keyof Settings, string, string][]} */
const SWITCHES = [
  ["oneTap", gettext("One-tap moves"), gettext("A tap plays a card’s obvious column move.")],
  ["dim", gettext("Dim cards that cannot move"), ""],
  ["leftHanded", gettext("Left-handed"), gettext("The stock and foundations change sides.")],
  ["stockAtBottom", gettext("Stock at the bottom"), gettext("Within reach of your thumb.")],
  ["hideClock", gettext("Hide the clock"), gettext("Your time is still recorded.")],
  ["shortcuts", gettext("One-letter keyboard shortcuts"), ""],
  ["sound", gettext("Sound"), ""],
];

const NOT_KEPT = gettext(
  "This browser’s storage is blocked or full, so your settings last only for this page.",
);
const isOnAccount = "settings" in document.documentElement.dataset;
const whereKept = isOnAccount
  ? gettext("Your settings follow your account to every device.")
  : gettext(
      "These settings stay in this browser. With an account, they follow you to every device.",
    );

export function showSettings() {
  if (document.getElementById("settings")) return;
  const problem = el("p", { class: "field-error", role: "alert" });
  const open = new AbortController();

  /**
   * A radio button for one value of a setting, or a checkbox if the value is `true`.
   * @param {keyof Settings} key
   * @param {string | number | true} value
   */
  function control(key, value) {
    const type = value === true ? "checkbox" : "radio";
    const input = el("input", { type, name: key, checked: settings.get(key) === value });
    settings.subscribe(() => (input.checked = settings.get(key) === value), open.signal);
    input.addEventListener("change", () => {
      const isKept = settings.set(key, /** @type {never} */ (input.checked && value));
      problem.textContent = isKept || isOnAccount ? "" : NOT_KEPT;
      if (key === "sound") playSound("home");
    });
    return input;
  }

  /** @param {keyof Settings} key @param {string} title @param {[string | number, string][]} options */
  function choice(key, title, options) {
    const hasSamples = key === "felt" || key === "back";
    const labels = options.map(([value, text]) => {
      const sample = hasSamples && el("span", { class: "sample", [`data-${key}`]: value });
      return el("label", null, control(key, value), sample, text);
    });
    return fieldset(title, el("div", { class: "segmented" }, labels));
  }

  const looks = [
    choice("theme", gettext("Theme"), [
      ["system", gettext("System")],
      ["light", pgettext("theme", "Light")],
      ["dark", pgettext("theme", "Dark")],
    ]),
    choice("contrast", gettext("Contrast"), [
      ["system", gettext("System")],
      ["normal", pgettext("contrast", "Normal")],
      ["high", pgettext("contrast", "High")],
    ]),
    choice("deck", pgettext("look of the cards", "Deck"), [
      ["classic", pgettext("look of the cards", "Classic")],
      ["distinct", gettext("Distinct red and black")],
      ["large", gettext("Large print")],
    ]),
    LOCAL !== ENGLISH &&
      choice("letters", gettext("Face cards"), [
        ["local", LOCAL],
        ["english", ENGLISH],
      ]),
    choice("back", gettext("Card back"), [
      ["harlequin", pgettext("card back", "Harlequin")],
      ["lattice", pgettext("card back", "Lattice")],
      ["sunburst", pgettext("card back", "Sunburst")],
      ["plain", pgettext("card back", "Plain")],
    ]),
    choice("felt", gettext("Felt"), [
      ["green", pgettext("felt", "Green")],
      ["blue", pgettext("felt", "Blue")],
      ["wine", pgettext("felt", "Wine")],
      ["slate", pgettext("felt", "Slate")],
    ]),
  ];
  const speed = choice("speed", gettext("Animation"), [
    [0, pgettext("animation", "Off")],
    [0.5, pgettext("animation", "Fast")],
    [1, pgettext("animation", "Normal")],
    [2, pgettext("animation", "Slow")],
  ]);
  const switches = SWITCHES.map(([key, title, help]) => {
    const note = help && [el("br"), el("span", { class: "help" }, help)];
    return el("label", { class: "check" }, control(key, true), el("span", null, title, note));
  });
  const columns = [
    el("div", { class: "stack" }, languageChoice(), looks),
    el("div", { class: "stack" }, speed, switches, el("p", { class: "help" }, whereKept)),
  ];
  // A table has no footer.
  const links = [
    el("a", { href: "/about" }, gettext("About")),
    el("a", { href: "/privacy" }, gettext("Privacy")),
  ];
  const body = [
    problem,
    el("div", { class: "grid", id: "settings" }, columns),
    el("p", { class: "row help site-links" }, links),
  ];
  openDialog({ title: gettext("Settings"), wide: true, body }).closed.then(() => open.abort());
}

/** The same languages as the header's menu, for which a phone has no room. */
function languageChoice() {
  const offered = [...document.querySelectorAll("#languages button")].map((button) => {
    const { value, lang, textContent } = /** @type {HTMLButtonElement} */ (button);
    const checked = lang === language;
    const input = el("input", { type: "radio", name: "language", value, checked });
    return el("label", { lang }, input, textContent);
  });
  const options = el("div", { class: "segmented", translate: "no" }, offered);
  const form = el("form", null, fieldset(gettext("Language"), options));
  form.onchange = async () => (await changeLanguage(form.language.value)) || form.reset();
  return form;
}
