/** Brings guest/_table.html to life: the guest's game on a table, and the notes around it. */

import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { mountTable } from "../table/table.js";
import { gettext, ngettext } from "../words/i18n.js";
import { GameStore } from "./game-store.js";
import { erasesAfterAWeek } from "./safari.js";
import { isUnderWay, newSave, SAVE_KEY, sourceOf } from "./save.js";
import { usualSave } from "./usual-deal.js";
import { showWelcome } from "./welcome.js";

/**
 * @typedef {import("./save.js").Save} Save
 * @typedef {import("./guest-session.js").GuestSession} GuestSession
 * @typedef {import("../table/table.js").Table} Table
 */

const ENDS_THIS_GAME = gettext(
  "Your unfinished game ends, and counts in your statistics as it stands.",
);

export class GuestTable {
  /** @type {Table | null} */
  table = null;
  #root;
  #onTable;
  #store;

  /**
   * @param {HTMLElement} root
   * @param {(table: Table, session: GuestSession) => void} [onTable] hears of each game's table
   */
  constructor(root, onTable = () => {}) {
    this.#root = root;
    this.#onTable = onTable;
    const { fresh, isShared, mistake } = readAddress(root);
    /** @param {Save} save */
    const isAskedFor = (save) => !isShared || isSameDeal(save, fresh);
    /** @type {import("./game-store.js").Page} */
    const page = {
      show: (session) => this.#show(session),
      tell: (text) => this.table?.say({ text }),
      showSaved: (problem) => this.#showSaved(!problem),
      deal: usualSave,
    };
    this.#store = new GameStore(
      page,
      fresh,
      (saved) =>
        isUnderWay(saved) || (isAskedFor(saved) && (saved.status === "playing" || isReload())),
    );
    this.#store.open();
    if (mistake) page.tell(mistake);
    if (!isAskedFor(this.#store.session.save)) this.#offer(fresh);
    this.#part("statistics").addEventListener("click", openStatistics);
    if (erasesAfterAWeek()) {
      this.#part("saved").textContent = gettext("Safari erases this game after a week away.");
    }
    this.#followTabs();
    this.#followReleases();
  }

  /** @param {GuestSession} session */
  #show(session) {
    const { deal, rules } = session.save;
    const source = sourceOf(session.save);
    const isFirst = this.table === null;
    this.table?.destroy();
    this.table = mountTable(this.#part("host"), session, {
      deal,
      newGameNote: source === "here" ? ENDS_THIS_GAME : gettext("Your unfinished game ends."),
      onNewGame: (choice) => this.#start(newSave(choice)),
      onRestart: () => this.#start(newSave({ deal, rules })),
      actions: [{ id: "statistics", label: gettext("Statistics"), run: openStatistics }],
      endContent: () =>
        el("button", { class: "button", onclick: openStatistics }, gettext("Statistics")),
    });
    this.table.endPanel.tell({ source });
    // Otherwise a reload would offer the shared deal again.
    const { fresh, isShared } = readAddress(this.#root);
    if (!isFirst && isShared && !isSameDeal(fresh, session.save)) leaveSharedAddress(this.#root);
    showWelcome(/** @type {HTMLTemplateElement} */ (this.#part("welcome")), this.table);
    this.#onTable(this.table, session);
  }

  /** @param {Save} save */
  #start(save) {
    this.#store.start(save);
    // After the dialog that asked has closed, and tried to return the focus to the old table.
    setTimeout(() => this.table?.board.focus());
  }

  /** @param {Save} shared */
  async #offer(shared) {
    const { deal, made } = this.#store.session.save;
    const label = gettext("Play deal %(number)s", { number: shared.deal });
    const replace = await confirmDialog({
      title: gettext("You have an unfinished game"),
      message: [
        ngettext(
          "You have made %(count)s move in deal %(deal)s.",
          "You have made %(count)s moves in deal %(deal)s.",
          made,
          { deal },
        ),
        gettext("This browser keeps one game at a time, so starting deal %(deal)s ends that one.", {
          deal: shared.deal,
        }),
      ].join(" "),
      confirm: label,
      cancel: gettext("Keep my game"),
      danger: true,
    });
    if (replace) this.#start(shared);
    else leaveSharedAddress(this.#root);
  }

  #followTabs() {
    const store = this.#store;
    addEventListener("storage", ({ key }) => key === SAVE_KEY && store.catchUp());
    // A page that was frozen, or is restored by Back, has missed the storage events.
    addEventListener("pageshow", () => store.catchUp());
    document.addEventListener("visibilitychange", () => store.catchUp());
    const tabs = new BroadcastChannel(SAVE_KEY);
    tabs.onmessage = ({ data }) => {
      if (data === "who is there") tabs.postMessage("here");
      else store.mentionOtherTab();
    };
    tabs.postMessage("who is there");
  }

  /** A page of an older release can no longer load the parts that it has not used yet. */
  #followReleases() {
    const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
    workers?.addEventListener("controllerchange", () =>
      workers.controller?.postMessage("which release"),
    );
    workers?.addEventListener("message", ({ data: staticUrl }) => {
      if (import.meta.url.includes(staticUrl)) return;
      const buttons = [{ label: gettext("Reload"), run: () => location.reload() }];
      this.table?.say({ text: gettext("A new version of the site is ready."), buttons });
    });
  }

  /** @param {boolean} saved */
  #showSaved(saved) {
    this.#part("saved").hidden = !saved;
    this.#part("unsaved").hidden = saved;
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`[data-guest="${name}"]`));
  }
}

/** @param {Save} one @param {Save} other */
const isSameDeal = (one, other) => one.deal === other.deal && one.rules === other.rules;

const openStatistics = async () => (await import("./statistics-dialog.js")).openStatistics();

/** A finished game stays on the table through a reload; a later visit gets a new deal. */
function isReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit !== undefined && visit.type !== "navigate";
}

/** Offline, one stored page answers for every deal, so the address is read here. @param {HTMLElement} root */
function readAddress({ dataset }) {
  try {
    const deal =
      dataset.deal || decodeURIComponent(location.pathname.match(/^\/deal\/([^/]+)/)?.[1] ?? "");
    const rules = new URLSearchParams(location.search).get("rules");
    const fresh = deal ? newSave({ deal, rules: rules ?? dataset.rules }) : usualSave(rules);
    return { fresh, isShared: deal !== "", mistake: null };
  } catch (error) {
    return { fresh: usualSave(), isShared: false, mistake: explain(error).text };
  }
}

/** @param {HTMLElement} root */
function leaveSharedAddress(root) {
  delete root.dataset.deal;
  history.replaceState(null, "", "/play");
  document.title = document.title.replace(/^[^·]+(?= ·)/, gettext("Play"));
}
