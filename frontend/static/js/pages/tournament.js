/** One page for a tournament's whole life. It opens each round's table, and comes back after it. */

import { mountForms } from "../clubs/forms.js";
import { showTrouble } from "../contests/contest-table.js";
import { byId, pageData } from "../site/dom.js";
import { Live } from "../tournaments/live.js";
import { showOverview } from "../tournaments/overview.js";
import { sitDown } from "../tournaments/round-table.js";
import { hasFinished, isUnderWay } from "../tournaments/words.js";

const data = pageData("tournament-data");
const live = new Live(data);
const updateOverview = showOverview(live, data.has_obstacle, openTable);

/** @type {ReturnType<typeof sitDown> | null} */
let table = null;
/** The last game that the player was taken to. They may leave its table, and are not taken twice. */
let taken = hasFinished(live.me.result) || live.warnsOfSecondLook ? live.me.game : null;

function openTable() {
  taken = live.me.game;
  if (!taken) return;
  clear();
  table = sitDown(live, { id: taken, terms: data.terms }, closeTable);
}

function closeTable() {
  clear();
  updateOverview();
  byId("tournament-title").focus();
}

function clear() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  table?.view.destroy();
  table = null;
}

function update() {
  const { tournament, me } = live;
  if (me.game && me.game !== taken && me.joined && isUnderWay(tournament)) openTable();
  else if (!table) updateOverview();
  else if (me.removed || tournament.cancelled) closeTable();
  else table.update();
}

mountForms();
update();
live.follow(update, (text) => showTrouble(text, table?.view ?? null));
