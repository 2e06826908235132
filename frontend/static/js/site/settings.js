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
 * @property {"classic" | "distinct"} deck
 * @property {"local" | "english"} letters on the face cards
 */

const STORAGE_KEY = "rouge-noir.settings";

/** Each setting's values, the default first. @type {{[Key in keyof Settings]: Settings[Key][]}} */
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
  deck: ["classic", "distinct"],
  letters: ["local", "english"],
};
const KEYS = /** @type {(keyof Settings)[]} */ (Object.keys(VALUES));

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<(all: Settings) => void>} */
const listeners = new Set();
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
    chosen = { ...chosen, [key]: value };
    publish();
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(chosen));
      return true;
    } catch {
      return false;
    }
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
