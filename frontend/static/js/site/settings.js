import { unlessBlocked } from "./slot.js";

const STORAGE_KEY = "rouge-noir.settings";

/** Each setting's values, the default first. games/accounts/api.py has the same. */
const VALUES = /** @type {const} */ ({
  leftHanded: [false, true],
  stockAtBottom: [false, true],
  // It multiplies durations, so 0 is no animation.
  speed: [1, 0, 0.5, 2],
  sound: [false, true],
  hideClock: [false, true],
  dim: [false, true],
  oneTap: [true, false],
  coach: [false, true],
  shortcuts: [true, false],
  theme: ["system", "light", "dark"],
  contrast: ["system", "normal", "high"],
  deck: ["classic", "distinct", "large"],
  letters: ["local", "english"],
  felt: ["green", "blue", "wine", "slate"],
  back: ["harlequin", "lattice", "sunburst", "plain"],
  // These two are as last chosen for a new game.
  dealKind: ["easy", "medium", "hard", "random"],
  rules: ["standard-1", "classic-1"],
});
/** @typedef {{[Key in keyof typeof VALUES]: Key extends "rules" ? string : (typeof VALUES)[Key][number]}} Settings */
const KEYS = /** @type {(keyof Settings)[]} */ (Object.keys(VALUES));

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {(choice: Partial<Settings>) => void} */
let reportChoice = () => {};
/** It holds only what the player chose, so that the rest keeps following the system. */
let chosen = stored() ?? {};

/** @returns {Partial<Settings> | null} null when storage is blocked or damaged */
function stored() {
  return unlessBlocked(() => ({ ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") }));
}

function publish() {
  document.dispatchEvent(new CustomEvent("settingschange", { detail: settings.all() }));
}

/** @param {Partial<Settings>} next */
function keep(next) {
  const isSame = KEYS.every((key) => next[key] === chosen[key]);
  chosen = next;
  if (!isSame) publish();
  return unlessBlocked(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(chosen))) !== null;
}

function reload() {
  chosen = stored() ?? chosen;
  publish();
}

export const settings = {
  /**
   * @template {keyof Settings} Key
   * @param {Key} key
   * @returns {Settings[Key]}
   */
  get(key) {
    const value = VALUES[key].find((allowed) => allowed === chosen[key]);
    const usual = key === "speed" && reducedMotion.matches ? 0 : VALUES[key][0];
    return /** @type {Settings[Key]} */ (value ?? usual);
  },

  /** @returns {Settings} */
  all: () =>
    /** @type {Settings} */ (Object.fromEntries(KEYS.map((key) => [key, settings.get(key)]))),

  /**
   * Returns whether the browser stored it. Either way it holds for this page.
   * @template {keyof Settings} Key
   * @param {Key} key
   * @param {Settings[Key]} value
   */
  set(key, value) {
    reportChoice({ [key]: value });
    return keep({ ...chosen, [key]: value });
  },

  /**
   * Calls back after each change, in this tab or another, until `signal` is aborted.
   * @param {() => void} listener @param {AbortSignal} [signal]
   */
  subscribe: (listener, signal) =>
    document.addEventListener("settingschange", listener, { signal }),
};

/** What the player chose, without the defaults, for whatever keeps it somewhere else too. */
export const choices = {
  all: () => chosen,
  replace: keep,
  /** @param {typeof reportChoice} listener */
  onChoice(listener) {
    reportChoice = listener;
  },
};

reducedMotion.addEventListener("change", publish);
addEventListener("storage", ({ key }) => (key === STORAGE_KEY || key === null) && reload());
// A page restored by Back has missed the storage events.
addEventListener("pageshow", ({ persisted }) => persisted && reload());
