/** The result, over the final position: the session's own figures, until it is told better. */

import { keepOffer, scoreFigures, tellResult } from "../results/result.js";
import { announce } from "../site/announce.js";
import { closeButton } from "../site/dialog.js";
import { el, plainButton, setText } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { playSound } from "../site/sound.js";
import { gettext, ngettext } from "../words/i18n.js";
import { isOver } from "./session.js";

/** @import {Outcome, Score} from "../results/result.js" */
/** @import {EndContent} from "./table.js" */
/** @typedef {Outcome & {score: Score}} Summary */

const CELEBRATION_MS = 2200;

/** @param {import("./table.js").Table} table @param {HTMLElement} surface */
export function addEndPanel(table, surface) {
  const { session, toolbar, title, options } = table;
  const heading = el("h2", { id: "table-result", class: "ornament", tabindex: -1 });
  const why = el("p", { role: "status" });
  const figures = el("dl", { class: "stats" });
  const counted = gettext("Moves and time count up to your last card home.");
  const note = el("p", { class: "help" }, counted);
  const extras = el("div", { class: "row" });
  const element = el("section", {
    class: "stack table-end",
    "aria-labelledby": heading.id,
    hidden: true,
  });
  const contents = options.endContent ? [options.endContent] : [];
  /** @type {Partial<Summary>} */
  let told = {};
  let known = session.snapshot;

  surface.append(element);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  table.watch(() => {
    const [before, now] = [known, session.snapshot];
    known = now;
    if (!isOver(now)) element.hidden = true;
    else if (before.status === "playing") table.stage.whenDrawn(conclude);
    else if (!isOver(before)) render();
  });
  // The panel's buttons are actions, which the table has yet to add.
  if (isOver(known)) queueMicrotask(render);

  /** @param {EndContent} content */
  function add(content) {
    contents.push(content);
    if (!element.hidden) extras.append(content(session.snapshot) ?? "");
  }

  /** What the server says of the game, which may change while this is open. @param {Partial<Summary>} summary */
  function tell(summary) {
    const before = heading.textContent;
    told = summary;
    if (element.hidden) return;
    fill();
    if (heading.textContent !== before) announce(heading.textContent ?? "");
  }

  function show() {
    render();
    heading.focus();
  }

  function conclude() {
    const { status, cardsHome, moves } = session.snapshot;
    show();
    const home = ngettext("%(count)s card home", "%(count)s cards home", cardsHome);
    announce(`${home}, ${ngettext("%(count)s move", "%(count)s moves", moves)}.`);
    if (status !== "won") return;
    playSound("win");
    table.board.celebrate();
    // On a phone the panel would hide the celebration, so it is seen a little later.
    const unseen = { opacity: 0, pointerEvents: "none" };
    const duration = CELEBRATION_MS * settings.get("speed");
    element.animate([unseen, { ...unseen, offset: 0.85 }, {}], duration);
  }

  function hide() {
    element.hidden = true;
    table.board.focus();
  }

  function render() {
    const { snapshot } = session;
    const buttons = [
      ["new", gettext("New game"), "primary"],
      ["restart", gettext("Play it again")],
    ].map(([id, label, look]) => {
      const action = toolbar.find(id);
      return action && plainButton(label, () => toolbar.run(action), look);
    });
    fill();
    extras.replaceChildren(...contents.flatMap((content) => content(snapshot) ?? []));
    const usual = [
      figures,
      note,
      el("div", { class: "row" }, buttons),
      extras,
      (snapshot.ranked && keepOffer()) || "",
    ];
    const body = options.endBody ? [options.endBody] : usual;
    element.replaceChildren(
      heading,
      el("p", { class: "muted" }, title),
      why,
      ...body,
      closeButton(hide),
    );
    element.hidden = false;
  }

  function fill() {
    const { status, ranked, cardsHome, moves } = session.snapshot;
    const score = { cards_home: cardsHome, moves, seconds: session.seconds() };
    const game = { status, score, practice: !ranked, awaited: ranked, ...told };
    const { headline, reason } = tellResult(game);
    heading.textContent = headline;
    setText(why, reason);
    figures.replaceChildren(...scoreFigures(game.score));
    note.hidden =
      game.score.moves === moves && Math.floor(game.score.seconds) === Math.floor(score.seconds);
  }

  return { add, tell, show, score: () => told.score };
}
