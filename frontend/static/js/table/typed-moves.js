/** A line for typing moves, which stays open from one move to the next. */

import { el } from "../site/dom.js";
import { gettext, pgettext } from "../words/i18n.js";
import { isOver } from "./session.js";
import { readShorthand, readWord, WORDS } from "./shorthand.js";

export class MoveEntry {
  #table;
  #input = el("input", {
    placeholder: `3 7, 3 f, 3 s, ${WORDS.deal}`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.element = el(
      "form",
      {
        class: "table-note table-entry",
        hidden: true,
        onsubmit: (event) => this.#submit(event),
        onkeydown: ({ key }) => key === "Escape" && this.#close(),
      },
      el("label", null, pgettext("noun", "Move"), this.#input),
      el("button", { class: "button small primary" }, gettext("Play")),
      el(
        "button",
        { class: "button small", type: "button", onclick: () => this.#close() },
        gettext("Close"),
      ),
    );
    table.watch(() => {
      if (isOver(table.session.snapshot)) this.element.hidden = true;
    });
  }

  open() {
    this.element.hidden = false;
    this.#table.board.configure({ numbered: true });
    this.#input.focus();
  }

  #close() {
    this.element.hidden = true;
    this.#table.board.configure({ numbered: false });
    this.#table.board.focus();
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const table = this.#table;
    const text = this.#input.value.trim();
    const word = readWord(text);
    if (!text) return;
    const { revision } = table;
    try {
      if (word === "undo" || word === "redo") {
        table.toolbar.run(table.toolbar.find(word));
      } else {
        const move = readShorthand(text, table.session.snapshot.view?.legal ?? []);
        table.play(move, { deliberate: true });
      }
    } catch (error) {
      table.fail(error);
    }
    // What was not played stays, selected, to be corrected or typed over.
    if (table.revision === revision) this.#input.select();
    else this.#input.value = "";
  }
}
