import { openDialog } from "./dialog.js";
import { el } from "./dom.js";
import { settings } from "./settings.js";
import { playSound } from "./sound.js";

/** @typedef {import("./settings.js").Settings} Settings */

/** @type {[keyof Settings, string, Record<string, string | number>][]} */
const CHOICES = [
  ["theme", "Theme", { System: "system", Light: "light", Dark: "dark" }],
  ["contrast", "Contrast", { System: "system", Normal: "normal", High: "high" }],
  ["deck", "Deck", { Classic: "classic", "Distinct red and black": "distinct" }],
  ["speed", "Animation", { Off: 0, Fast: 0.5, Normal: 1, Slow: 2 }],
];

/** @type {[keyof Settings, string, string][]} */
const SWITCHES = [
  ["oneTap", "One-tap moves", "A tap plays a card’s obvious column move."],
  ["dim", "Dim cards that cannot move", ""],
  ["leftHanded", "Left-handed", "The stock and foundations change sides."],
  ["stockAtBottom", "Stock at the bottom", "Within reach of your thumb."],
  ["hideClock", "Hide the clock", "Your time is still recorded."],
  ["shortcuts", "One-letter keyboard shortcuts", ""],
  ["sound", "Sound", ""],
];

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
      problem.textContent = kept
        ? ""
        : "This browser’s storage is blocked or full, so your settings last only for this page.";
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
          el("label", null, control(key, value), text),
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
    title: "Settings",
    wide: true,
    body: [
      problem,
      el(
        "div",
        { class: "grid", id: "settings" },
        el("div", { class: "stack" }, choices),
        el("div", { class: "stack" }, switches),
      ),
    ],
  });
  closed.then(settings.subscribe(refresh));
}
