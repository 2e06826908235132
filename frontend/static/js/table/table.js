/** The playing surface: board, status, toolbar and dialogs, around any session. */

import { parseMove } from "../rules/moves.js";
import { whyNot } from "../rules/scene.js";
import { keepToastsOverTheCards, showFailure, toast } from "../site/announce.js";
import { closeButton, confirmDialog } from "../site/dialog.js";
import { el, linkButton, plainButton } from "../site/dom.js";
import { playSound } from "../site/sound.js";
import { gettext } from "../words/i18n.js";
import { questionBefore, standardActions } from "./actions.js";
import { addEndPanel } from "./end-panel.js";
import { giveFeedback } from "./feedback.js";
import { makeOffers } from "./offers.js";
import { isPlayable } from "./session.js";
import { Stage } from "./stage.js";
import { addStatusBar } from "./status.js";
import { Toolbar } from "./toolbar.js";
import { moveEntry } from "./typed-moves.js";

/** @import {Session, Snapshot} from "./session.js" */

/**
 * @typedef {(snapshot: Snapshot) => Node | null} EndContent
 *
 * @typedef {object} DealKind
 * @property {import("../site/settings.js").Settings["dealKind"]} [id] With one, it is remembered.
 * @property {string} label
 * @property {(rules: string) => Promise<string | null>} pick
 *
 * @typedef {object} TableOptions
 * @property {string} [title] By default, the deal's number.
 * @property {string | null} [deal] A public deal's number, which can be shared.
 * @property {(choice: {deal: string | null, rules: string}) => unknown} [onNewGame] No deal means
 *   a random one. If it throws or rejects, the player is told why.
 * @property {string} [newGameNote] What becomes of an unfinished game when another is dealt.
 * @property {() => unknown} [onRestart]
 * @property {string} [resignLabel] For a game in which stopping posts a score.
 * @property {string} [waitingText] Shown while there is no view.
 * @property {import("./toolbar.js").Action[]} [actions]
 * @property {EndContent} [endContent]
 * @property {HTMLElement} [endBody] It takes the place of the end panel's figures and buttons.
 *
 * @typedef {object} Message It lies under the board, in room of its own, and covers no card.
 * @property {string} text
 * @property {({label: string, run: () => unknown} | {label: string, href: string})[]} [buttons]
 *   Pressing one takes the message down, unless `lasting`.
 * @property {boolean} [lasting]
 * @property {boolean} [sticky] The player cannot dismiss it.
 */

const FULL_STOCK = 67;

export class Table {
  /** @type {Session} */
  session;
  /** @type {TableOptions} */
  options;
  element = el("section", { class: "table felt", "aria-label": gettext("Card table") });
  /** Ways of choosing a deal that the New game dialog offers besides its own. @type {DealKind[]} */
  dealKinds = [];
  /** Counts changes of position, so that an answer is not applied to a later one. */
  revision = 0;
  #life = new AbortController();
  /** It is aborted when the table is destroyed. */
  signal = this.#life.signal;
  #strip = el("div", { class: "table-strip", "aria-live": "polite" });
  #asking = false;
  /** The stock before this game's first row is dealt. A sprint starts with less of it. */
  #firstStock = FULL_STOCK;
  /** Takes down the last refusal, if it still shows. */
  withdrawRefusal = () => {};

  /**
   * @param {HTMLElement} host The table fills it, and the page decides its height.
   * @param {Session} session
   * @param {TableOptions} options
   */
  constructor(host, session, options) {
    this.session = session;
    this.options = options;
    this.title =
      options.title ??
      (options.deal ? gettext("Deal %(number)s", { number: options.deal }) : "Rouge et Noir");
    this.watch((event) => {
      const { moves, view } = session.snapshot;
      if (view && moves === 0) this.#firstStock = view.stock;
      if (event.type !== "change" || ["reveal", "connection"].includes(event.cause)) return;
      this.revision += 1;
      if (event.cause === "move" || event.cause === "end") this.withdrawRefusal();
    });
    this.toolbar = new Toolbar(this);
    this.entry = moveEntry(this);
    const surface = el("div", { class: "table-surface" });
    const notes = el("div", { class: "table-notes" }, this.#strip, this.entry.element);
    surface.addEventListener("pointerdown", () => this.withdrawRefusal(), { capture: true });
    // A note that opens under the board takes the room where a refusal may be lying.
    const resizes = new ResizeObserver(keepToastsOverTheCards);
    resizes.observe(surface);
    this.signal.addEventListener("abort", () => resizes.disconnect());
    addStatusBar(this);
    this.element.append(surface, notes, this.toolbar.element);
    host.replaceChildren(this.element);
    this.stage = new Stage(this, surface);
    this.board = this.stage.board;
    this.endPanel = addEndPanel(this, surface);
    for (const action of [...standardActions(this), ...(options.actions ?? [])]) {
      this.addAction(action);
    }
    giveFeedback(this);
    makeOffers(this);
  }

  /**
   * Hear the session's events for as long as the table stands.
   * @param {import("./session.js").Listener} listener
   */
  watch(listener) {
    const unsubscribe = this.session.subscribe(listener);
    this.signal.addEventListener("abort", unsubscribe);
    return unsubscribe;
  }

  /**
   * Play a move as the player would: asking first if it is dangerous, saying why if it is refused.
   * @param {string} move
   * @param {{deliberate?: boolean}} [how] A deliberate move, such as a typed one, is no stray tap.
   */
  async play(move, { deliberate = false } = {}) {
    const { snapshot } = this.session;
    const { view, rules } = snapshot;
    if (view && isPlayable(snapshot)) {
      const reason = whyNot(view, rules, move);
      if (reason) return this.refuse(reason);
      // Only the first row is asked about, so a reload or another device does not ask again.
      const warnOfDeal = !deliberate && view.stock === this.#firstStock;
      const question = questionBefore(snapshot, parseMove(move), warnOfDeal);
      if (question && !(await this.#confirmed(question))) return;
    }
    this.session.play(parseMove(move));
  }

  /**
   * Only the newest message shows, and any sticky one; an older one comes back when it goes.
   * @param {Message} message
   * @returns {() => void} The way to take it down.
   */
  say({ text, buttons = [], lasting, sticky }) {
    const dismiss = () => {
      const hadFocus = note.contains(document.activeElement);
      note.remove();
      if (hadFocus) this.board.focus();
    };
    const controls = buttons.map((button, index) => {
      const look = index === 0 ? "small primary" : "small";
      if ("href" in button) return linkButton(button.label, button.href, look);
      const press = () => {
        if (!lasting) dismiss();
        button.run();
      };
      return plainButton(button.label, press, look);
    });
    const close = !sticky && closeButton(dismiss, gettext("Dismiss"), "small quiet");
    const content = [el("p", null, text), el("div", { class: "row" }, controls, close)];
    const note = el("div", { class: `row middle table-note ${sticky ? "sticky" : ""}` }, content);
    this.#strip.append(note);
    return dismiss;
  }

  /**
   * Returns a `say` that replaces its own last message, or clears it if given null. The same
   * words stay as they are, dismissed or not, so that the board does not jump.
   */
  speaker() {
    let said = "";
    let dismiss = () => {};
    return (/** @type {Message | null} */ message) => {
      if ((message?.text ?? "") === said) return;
      dismiss();
      said = message?.text ?? "";
      if (message) dismiss = this.say(message);
    };
  }

  /** Puts a page's own note under the board, to show whenever no message does. @param {HTMLElement} note */
  addNote(note) {
    this.#strip.prepend(note);
  }

  /** The reason stays until it is read, or the player carries on. @param {string} reason */
  refuse(reason) {
    this.withdrawRefusal();
    this.withdrawRefusal = toast(reason);
    playSound("refuse");
  }

  /** @param {unknown} error Anything that was thrown. */
  fail(error) {
    showFailure(error);
    playSound("refuse");
  }

  /** Returns the way to remove it. @param {import("./toolbar.js").Action} action */
  addAction(action) {
    return this.toolbar.add(action);
  }

  /** @param {EndContent} content */
  addEndContent(content) {
    this.endPanel.add(content);
  }

  /** The session stays open: whoever made it closes it. */
  destroy() {
    this.#life.abort();
    this.element.remove();
  }

  /** @param {Parameters<typeof confirmDialog>[0]} question */
  async #confirmed(question) {
    if (this.#asking) return false;
    const { revision } = this;
    this.#asking = true;
    const yes = await confirmDialog(question);
    this.#asking = false;
    if (!yes || this.signal.aborted) return false;
    if (revision !== this.revision)
      this.refuse(gettext("The position has changed, so nothing was played."));
    return revision === this.revision;
  }
}
