import { api } from "./api.js";
import { choices, settings } from "./settings.js";
import { Slot } from "./slot.js";

/**
 * @typedef {Partial<import("./settings.js").Settings>} Chosen
 * @typedef {{account: number, revision: number, settings: Chosen}} Saved
 * @typedef {object} Link How this browser stands with an account.
 * @property {number} account
 * @property {number} revision The newest seen, so that a page from the history undoes nothing.
 * @property {Chosen} unsent
 */

/** @returns {Slot<Link>} appearance.js reads it too. */
const linkSlot = () =>
  new Slot("rouge-noir.settings.account", 1, ({ account, revision, unsent }) => ({
    account,
    revision,
    unsent: { ...unsent },
  }));

/** @type {Slot<{chosen: Chosen}>} What has been chosen since anyone was last signed in here. */
const visitors = new Slot("rouge-noir.settings.visitor", 1, ({ chosen }) => ({ chosen }));

export function noteVisitorsChoices() {
  choices.onChoice((choice) =>
    visitors.write({ chosen: { ...visitors.read().value?.chosen, ...choice } }),
  );
}

/** Keeps this browser's settings the same as the account's, which each page brings. @param {Saved} onPage */
export function followAccount(onPage) {
  const { account } = onPage;
  const slot = linkSlot();
  const last = slot.read().value;
  // What a visitor chose here fills the account's gaps. Another player's choices do not.
  const own = (last ? visitors.read().value?.chosen : choices.all()) ?? {};
  const gaps = Object.entries(settings.all()).filter(
    ([key, value]) => !(key in onPage.settings) && value === Reflect.get(own, key),
  );
  visitors.remove();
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
    choices.replace({ ...saved.settings, ...link.unsent });
  }

  /** Another tab may have signed in to another account. */
  const isOurs = () => (linkSlot().read().value?.account ?? account) === account;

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

  choices.onChoice((choice) => {
    update(({ unsent }) => ({ unsent: { ...unsent, ...choice } }));
    send();
  });
  addEventListener("online", send);
  // sync/link.js passes on what a socket hears.
  document.addEventListener("savedsettings", (event) => {
    const { detail } = /** @type {CustomEvent<Saved>} */ (event);
    if (detail.account === account && isOurs()) adopt(detail);
  });
  adopt(onPage);
  send();
}

/** @param {Chosen} all @param {Record<string, unknown>} done @returns {Chosen} */
const without = (all, done) =>
  Object.fromEntries(Object.entries(all).filter(([key, value]) => done[key] !== value));
