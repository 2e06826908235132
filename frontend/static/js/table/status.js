/** The clock, the counts, and the state of the connection. */

import { DECK_SIZE } from "../rules/cards.js";
import { PROFILES, STANDARD } from "../rules/profiles.js";
import { rowsLeft } from "../rules/view.js";
import { badge, el, setText } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { settings } from "../site/settings.js";
import { gettext, pgettext } from "../words/i18n.js";

const TICK_MS = 250;
const CONNECTIONS = {
  local: "",
  connecting: gettext("Connecting"),
  online: gettext("Online"),
  offline: gettext("Offline"),
  ended: gettext("Cut off"),
};

/** @param {import("./table.js").Table} table */
export function addStatusBar(table) {
  const { session } = table;
  const [clock, moves, home, rows] = [
    figure("time", gettext("Time")),
    figure("moves", gettext("Moves")),
    figure("home", pgettext("cards", "Home")),
    figure("rows", gettext("Rows left")),
  ];
  const connection = el("p", { class: "table-connection" });

  function tick() {
    clock.element.hidden = settings.get("hideClock");
    // A finished contest shows its score, which stops at the last card home.
    const score = table.endPanel?.score();
    clock.set(formatClock(score?.seconds ?? session.seconds()));
    moves.set(String(score?.moves ?? session.snapshot.moves));
  }

  function refresh() {
    const { snapshot } = session;
    home.set(`${snapshot.cardsHome}/${DECK_SIZE}`);
    rows.set(snapshot.view ? String(rowsLeft(snapshot.view)) : "–");
    setText(connection, CONNECTIONS[snapshot.connection]);
    const { status, pending } = snapshot;
    Object.assign(table.element.dataset, { status, pending, connection: snapshot.connection });
    tick();
  }

  let timer = setInterval(tick, TICK_MS);
  // A touch puts off the next tick, so that a move's first frame has no text to lay out and paint.
  for (const type of ["pointerdown", "pointerup"]) {
    table.element.addEventListener(type, () => {
      clearInterval(timer);
      if (!table.signal.aborted) timer = setInterval(tick, TICK_MS);
    });
  }
  table.signal.addEventListener("abort", () => clearInterval(timer));
  table.watch(refresh);

  const { rules } = session.snapshot;
  const profile = rules !== STANDARD && badge(PROFILES[rules]);
  const figures = [clock, moves, home, rows].map(({ element }) => element);
  const title = el(
    "p",
    { class: "bar table-title" },
    el("span", { class: "ellipsis" }, table.title),
    " ",
    profile,
  );
  table.element.append(
    el("div", { class: "bar table-status" }, title, el("dl", null, figures), connection),
  );
  refresh();
}

/** @param {string} name @param {string} label */
function figure(name, label) {
  const value = el("dd", { "data-figure": name });
  return {
    element: el("div", { class: `table-figure-${name}` }, el("dt", null, label), value),
    set: (/** @type {string} */ text) => setText(value, text),
  };
}
