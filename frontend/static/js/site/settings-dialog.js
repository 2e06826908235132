import { gettext, language, pgettext } from "../words/i18n.js";
import { FACE_LETTERS } from "../words/letters.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { changeLanguage } from "./language.js";
import { settings } from "./settings.js";
import { playSound } from "./sound.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @type {[keyof Settings, string, Record<string, string | number>][]} */
const CHOICES = [
  [
    "theme",
    gettext("Theme"),
    {
      [gettext("System")]: "system",
      [pgettext("theme", "Light")]: "light",
      [pgettext("theme", "Dark")]: "dark",
    },
  ],
  [
    "contrast",
    gettext("Contrast"),
    {
      [gettext("System")]: "system",
      [pgettext("contrast", "Normal")]: "normal",
      [pgettext("contrast", "High")]: "high",
    },
  ],
  [
    "deck",
    pgettext("look of the cards", "Deck"),
    {
      [pgettext("look of the cards", "Classic")]: "classic",
      [gettext("Distinct red and black")]: "distinct",
      [gettext("Large print")]: "large",
    },
  ],
  [
    "back",
    gettext("Card back"),
    {
      [pgettext("card back", "Harlequin")]: "harlequin",
      [pgettext("card back", "Lattice")]: "lattice",
      [pgettext("card back", "Sunburst")]: "sunburst",
      [pgettext("card back", "Plain")]: "plain",
    },
  ],
  [
    "felt",
    gettext("Felt"),
    {
      [pgettext("felt", "Green")]: "green",
      [pgettext("felt", "Blue")]: "blue",
      [pgettext("felt", "Wine")]: "wine",
      [pgettext("felt", "Slate")]: "slate",
    },
  ],
  [
    "speed",
    gettext("Animation"),
    {
      [pgettext("animation", "Off")]: 0,
      [pgettext("animation", "Fast")]: 0.5,
      [pgettext("animation", "Normal")]: 1,
      [pgettext("animation", "Slow")]: 2,
    },
  ],
];
const [local, english] = [
  Object.values(FACE_LETTERS).join(" "),
  Object.keys(FACE_LETTERS).join(" "),
];
if (local !== english) {
  CHOICES.splice(3, 0, [
    "letters",
    gettext("Face cards"),
    { [local]: "local", [english]: "english" },
  ]);
}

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

const isOnAccount = "settings" in document.documentElement.dataset;
const whereKept = isOnAccount
  ? gettext("Your settings follow your account to every device.")
  : gettext(
      "These settings stay in this browser. With an account, they follow you to every device.",
    );

export function showSettings() {
  if (document.getElementById("settings")) return;
  const problem = el("p", { class: "field-error", role: "alert" });
  /** @type {(() => void)[]} */
  const refreshers = [];

  /**
   * A radio button for one value of a setting, or a checkbox if the value is `true`.
   * @param {keyof Settings} key
   * @param {string | number | true} value
   */
  function control(key, value) {
    const input = el("input", { type: value === true ? "checkbox" : "radio", name: key });
    refreshers.push(() => {
      input.checked = settings.get(key) === value;
    });
    input.addEventListener("change", () => {
      const kept = settings.set(key, /** @type {never} */ (input.checked && value));
      problem.textContent =
        kept || isOnAccount
          ? ""
          : gettext(
              "This browser’s storage is blocked or full, so your settings last only for this page.",
            );
      if (key === "sound") playSound("home");
    });
    return input;
  }

  const choices = CHOICES.map(([key, title, options]) =>
    el(
      "fieldset",
      null,
      el("legend", null, title),
      el(
        "div",
        { class: "segmented" },
        Object.entries(options).map(([text, value]) =>
          el("label", null, control(key, value), sample(key, value), text),
        ),
      ),
    ),
  );
  const switches = SWITCHES.map(([key, title, help]) =>
    el(
      "label",
      { class: "check" },
      control(key, true),
      el("span", null, title, help ? [el("br"), el("span", { class: "help" }, help)] : null),
    ),
  );
  const refresh = () => {
    for (const refresher of refreshers) refresher();
  };
  refresh();

  const { closed } = openDialog({
    title: gettext("Settings"),
    wide: true,
    body: [
      problem,
      el(
        "div",
        { class: "grid", id: "settings" },
        el("div", { class: "stack" }, languageChoice(), choices.slice(0, -1)),
        el(
          "div",
          { class: "stack" },
          choices.at(-1),
          switches,
          el("p", { class: "help" }, whereKept),
        ),
      ),
      // A table has no footer.
      el(
        "p",
        { class: "row help site-links" },
        el("a", { href: "/about" }, gettext("About")),
        el("a", { href: "/privacy" }, gettext("Privacy")),
      ),
    ],
  });
  closed.then(settings.subscribe(refresh));
}

/** A patch of a felt or a back. @param {keyof Settings} key @param {string | number} value */
function sample(key, value) {
  return (
    (key === "felt" || key === "back") && el("span", { class: "sample", [`data-${key}`]: value })
  );
}

/** The same languages as the header's menu, for which a phone has no room. */
function languageChoice() {
  const offered = [...document.querySelectorAll("#languages button")].map((button) => {
    const { value, lang, textContent } = /** @type {HTMLButtonElement} */ (button);
    const input = el("input", {
      type: "radio",
      name: "language",
      value,
      checked: lang === language,
    });
    return el("label", { lang }, input, textContent);
  });
  /** @type {HTMLFormElement} */
  const form = el(
    "form",
    { onchange: async ({ target }) => (await changeLanguage(target.value)) || form.reset() },
    el(
      "fieldset",
      null,
      el("legend", null, gettext("Language")),
      el("div", { class: "segmented", translate: "no" }, offered),
    ),
  );
  return form;
}
