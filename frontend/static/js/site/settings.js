/**
 * @typedef {object} Settings
 * @property {boolean} leftHanded
 * @property {boolean} stockAtBottom
 * @property {number} speed multiplies durations; 0 is no animation
 * @property {boolean} sound
 * @property {boolean} hideClock
 * @property {boolean} dim
 * @property {boolean} oneTap
 * @property {boolean} shortcuts
 * @property {"system" | "light" | "dark"} theme
 * @property {"system" | "normal" | "high"} contrast
 * @property {"classic" | "distinct" | "large"} deck
 * @property {"local" | "english"} letters on the face cards
 * @property {"green" | "blue" | "wine" | "slate"} felt
 * @property {"harlequin" | "lattice" | "sunburst" | "plain"} back
 * @property {"easy" | "medium" | "hard" | "random"} dealKind as last chosen for a new game
 * @property {string} rules as last chosen for a new game
 */

const STORAGE_KEY = "rouge-noir.settings";

/**
 * Each setting's values, the default first. games/accounts/preferences.py has the same.
 * @type {{[Key in keyof Settings]: Settings[Key][]}}
 */
const VALUES = {
  leftHanded: [false, true],
  stockAtBottom: [false, true],
  speed: [1, 0, 0.5, 2],
  sound: [false, true],
  hideClock: [false, true],
  dim: [false, true],
  oneTap: [true, false],
  shortcuts: [true, false],
  theme: ["system", "light", "dark"],
  contrast: ["system", "normal", "high"],
  deck: ["classic", "distinct", "large"],
  letters: ["local", "english"],
  felt: ["green", "blue", "wine", "slate"],
  back: ["harlequin", "lattice", "sunburst", "plain"],
  dealKind: ["easy", "medium", "hard", "random"],
  rules: ["standard-1", "classic-1"],
};
const KEYS = /** @type {(keyof Settings)[]} */ (Object.keys(VALUES));

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<(all: Settings) => void>} */
const listeners = new Set();
/** @type {(choice: Partial<Settings>) => void} */
let reportChoice = () => {};
/** Only what the player chose, so that the rest keeps following the system. */
let chosen = stored() ?? {};

/** @returns {Partial<Settings> | null} null when storage is blocked or damaged */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return null;
  }
}

function publish() {
  const all = settings.all();
  document.dispatchEvent(new CustomEvent("settingschange", { detail: all }));
  for (const listener of listeners) listener(all);
}

/** @param {Partial<Settings>} next */
function keep(next) {
  const isSame = KEYS.every((key) => next[key] === chosen[key]);
  chosen = next;
  if (!isSame) publish();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(chosen));
    return true;
  } catch {
    return false;
  }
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

  /** Those that the player has chosen. @returns {Partial<Settings>} */
  chosen: () =>
    Object.fromEntries(
      KEYS.filter((key) => settings.get(key) === chosen[key]).map((key) => [key, chosen[key]]),
    ),

  /** Takes up choices that were made elsewhere. */
  replace: keep,

  /** @param {typeof reportChoice} listener The one that hears each choice made on this page. */
  onChoice(listener) {
    reportChoice = listener;
  },

  /**
   * Calls back after each change, in this tab or another. Returns a function that unsubscribes.
   * @param {(all: Settings) => void} listener
   */
  subscribe(listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};

reducedMotion.addEventListener("change", publish);
addEventListener("storage", ({ key }) => (key === STORAGE_KEY || key === null) && reload());
// A page restored by Back has missed the storage events.
addEventListener("pageshow", ({ persisted }) => persisted && reload());
