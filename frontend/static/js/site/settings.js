import { gettext } from "../words/i18n.js";
import { toast } from "./announce.js";
import { api } from "./api.js";
import { Slot, unlessBlocked } from "./slot.js";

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

reducedMotion.addEventListener("change", publish);
addEventListener("storage", ({ key }) => (key === STORAGE_KEY || key === null) && reload());
// A page restored by Back has missed the storage events.
addEventListener("pageshow", ({ persisted }) => persisted && reload());

/**
 * @typedef {Partial<Settings>} Chosen
 * @typedef {{account: number, revision: number, settings: Chosen}} Saved
 * @typedef {object} Link How this browser stands with an account.
 * @property {number} account
 * @property {number} revision The newest seen, so that a page from the history undoes nothing.
 * @property {Chosen} unsent
 */

/** @type {Slot<Link>} appearance.js reads it too. */
const slot = new Slot("rouge-noir.settings.account", 1, ({ account, revision, unsent }) => ({
  account,
  revision,
  unsent: { ...unsent },
}));

/** Keeps this browser's settings the same as the account's, which each page brings. @param {Saved} onPage */
export function followAccount(onPage) {
  const { account } = onPage;
  const last = slot.read().value;
  // What was chosen here before any sign-in fills the account's gaps. Another player's does not.
  const gaps = Object.entries(last ? {} : settings.all()).filter(
    ([key, value]) => !(key in onPage.settings) && value === Reflect.get(chosen, key),
  );
  /** @type {Link} */
  let link =
    last?.account === account ? last : { account, revision: -1, unsent: Object.fromEntries(gaps) };
  let isSending = false;

  /** Starts from what other tabs have written. @param {(now: Link) => Partial<Link>} change */
  function update(change) {
    const stored = slot.isStale ? slot.read().value : null;
    if (stored?.account === account) link = stored;
    link = { ...link, ...change(link) };
    slot.write(link);
  }

  /** @param {Omit<Saved, "account">} saved */
  function adopt(saved) {
    if (saved.revision < link.revision) return;
    update(() => ({ revision: saved.revision }));
    keep({ ...saved.settings, ...link.unsent });
  }

  /** One request at a time, so that the last choice arrives last. */
  async function send() {
    const sent = link.unsent;
    if (isSending || Object.keys(sent).length === 0) return;
    isSending = true;
    // After a failure they stay unsent, for the next change, page or connection.
    const saved = await api("PATCH", "/settings", sent).catch(() => null);
    isSending = false;
    if (!saved) return;
    update(({ unsent }) => ({ unsent: without(unsent, sent) }));
    adopt(saved);
    send();
  }

  reportChoice = (choice) => {
    update(({ unsent }) => ({ unsent: { ...unsent, ...choice } }));
    send();
  };
  addEventListener("online", send);
  adopt(onPage);
  send();
}

/** @param {Chosen} all @param {Record<string, unknown>} done @returns {Chosen} */
const without = (all, done) =>
  Object.fromEntries(Object.entries(all).filter(([key, value]) => done[key] !== value));

/**
 * Shows this page again in another language. The game is in the browser's storage or on the
 * server, so it carries on. Resolves to false if nothing changed.
 * @param {string} language
 */
export async function changeLanguage(language) {
  if (document.querySelector('[data-guest="unsaved"]:not([hidden])')) {
    const warning = gettext("This game is not being saved, so changing language will end it.");
    if (!confirm(warning)) return false;
  }
  const body = new URLSearchParams({ language });
  const response = await fetch("/language", { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    toast(gettext("The language could not be changed. Check your connection."));
    return false;
  }
  // Reloading would send a form again, and going to an address with a fragment loads nothing.
  if (location.hash) location.reload();
  else location.replace(location.pathname + location.search);
  return true;
}
