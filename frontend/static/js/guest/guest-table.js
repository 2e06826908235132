/** Brings guest/_table.html to life: the guest's game on a table, and the notes around it. */

import { confirmDialog } from "../site/dialog.js";
import { find, pageData, plainButton } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { dayOf, dealTitle } from "../site/past-days.js";
import { settings } from "../site/settings.js";
import { Table } from "../table/table.js";
import { gettext } from "../words/i18n.js";
import { GameStore } from "./game-store.js";
import {
  erasesAfterAWeek,
  isUnderWay,
  newSave,
  questionBeforeEnding,
  SAVE_KEY,
  saveSlot,
  sourceOf,
} from "./save.js";
import { readStatistics } from "./statistics.js";
import { showWelcome } from "./welcome.js";

/** @import {Save} from "./save.js" */
/** @import {GuestSession} from "./game-store.js" */

const ENDS_THIS_GAME = gettext(
  "Your unfinished game ends, and counts in your statistics as it stands.",
);

const root = find(".guest");
/** @param {string} name */
const part = (name) => find(`[data-guest="${name}"]`);

/** @param {(table: Table, session: GuestSession) => void} onTable hears of each game's table */
export function openGuestTable(onTable) {
  /** @type {Table | undefined} */
  let table;
  const { fresh, isShared, mistake } = readAddress();
  /** @param {Save} save */
  const isAskedFor = (save) => !isShared || isSameDeal(save, fresh);
  /** @param {Save} saved */
  const isWanted = (saved) =>
    isUnderWay(saved) || (isAskedFor(saved) && (saved.status === "playing" || isReload()));
  /** @param {string} text */
  const tell = (text) => table?.say({ text });
  const store = new GameStore({ show, tell, showSaved, deal: usualSave }, fresh, isWanted);

  /** @param {GuestSession} session */
  function show(session) {
    const { deal, rules, deck } = session.save;
    const source = sourceOf(session.save);
    // Otherwise a reload would offer the shared deal again.
    const address = readAddress();
    if (table && address.isShared && !isSameDeal(address.fresh, session.save)) leaveSharedAddress();
    table?.destroy();
    table = new Table(part("host"), session, {
      deal,
      title: dealTitle(deal),
      newGameNote: source === "here" ? ENDS_THIS_GAME : gettext("Your unfinished game ends."),
      onNewGame: (choice) => start(newSave(choice)),
      onRestart: () => start(newSave({ deal, rules, deck })),
      actions: [{ id: "statistics", label: gettext("Statistics"), run: openStatistics }],
      endContent: () => plainButton(gettext("Statistics"), openStatistics),
    });
    table.endPanel.tell({ source });
    showWelcome(/** @type {HTMLTemplateElement} */ (part("welcome")), table);
    onTable(table, session);
  }

  /** @param {Save} save */
  function start(save) {
    store.start(save);
    // The dialog that asked has yet to close, and to return the focus to the old table.
    setTimeout(() => table?.board.focus());
  }

  async function offerSharedDeal() {
    const { deal } = fresh;
    const why = gettext("This browser keeps one game at a time, so that game ends as it stands.");
    const label = dayOf(deal)
      ? gettext("End it and go on")
      : gettext("Play deal %(number)s", { number: deal });
    if (await confirmDialog(questionBeforeEnding(store.session.save, why, label))) start(fresh);
    else leaveSharedAddress();
  }

  store.open();
  if (mistake) tell(mistake);
  if (!isAskedFor(store.session.save)) offerSharedDeal();
  part("statistics").addEventListener("click", openStatistics);
  if (erasesAfterAWeek())
    part("saved").textContent = gettext("Safari erases this game after a week away.");
  followTabs(store);
  followReleases((message) => table?.say(message));
}

/** @param {GameStore} store */
function followTabs(store) {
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

/**
 * A page of an older release can no longer load the parts that it has not used yet.
 * @param {(message: import("../table/table.js").Message) => void} say
 */
function followReleases(say) {
  const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  workers?.addEventListener("controllerchange", () =>
    workers.controller?.postMessage("which release"),
  );
  workers?.addEventListener("message", ({ data: staticUrl }) => {
    if (import.meta.url.includes(staticUrl)) return;
    const buttons = [{ label: gettext("Reload"), run: () => location.reload() }];
    say({ text: gettext("A new version of the site is ready."), buttons });
  });
}

/** @param {unknown} problem */
function showSaved(problem) {
  part("saved").hidden = Boolean(problem);
  part("unsaved").hidden = !problem;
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

/** Offline, one stored page answers for every deal, so the address is read here. */
function readAddress() {
  const { dataset } = root;
  try {
    const deal =
      dataset.deal || decodeURIComponent(location.pathname.match(/^\/deal\/([^/]+)/)?.[1] ?? "");
    const rules = new URLSearchParams(location.search).get("rules");
    const choice = dayOf(deal) ? pastDay(deal) : { deal, rules: rules ?? dataset.rules };
    const fresh = deal ? newSave(choice) : usualSave(rules);
    return { fresh, isShared: deal !== "", mistake: null };
  } catch (error) {
    return { fresh: usualSave(), isShared: false, mistake: explain(error).text };
  }
}

/** Its cards come with the page or, offline, from the game that was begun. @param {string} deal */
function pastDay(deal) {
  const saved = saveSlot().read().value;
  return saved?.deal === deal ? saved : { deal, rules: root.dataset.rules, deck: pageData("deck") };
}

function leaveSharedAddress() {
  delete root.dataset.deal;
  history.replaceState(null, "", "/play");
  document.title = document.title.replace(/^[^·]+(?= ·)/, gettext("Play"));
}

/**
 * A new game of the kind that the player last chose. It is dealt at once, offline too, from the
 * lists that the page carries.
 * @param {string | null} [askedRules]
 */
function usualSave(askedRules) {
  const rules = askedRules || settings.get("rules");
  /** @type {string[]} Empty for a random deal. */
  const listed = pageData("winnable-deals")?.[rules]?.[settings.get("dealKind")] ?? [];
  const { recent } = readStatistics().statistics;
  const numbers = listed.filter((number) => !recent.some(({ deal }) => deal === number));
  return newSave({ deal: numbers[Math.floor(Math.random() * numbers.length)], rules });
}
