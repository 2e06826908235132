/** Exporting a game as a record, and importing one from a file or a paste. */

import { api } from "../site/api.js";
import { openDialog } from "../site/dialog.js";
import { el, plainButton } from "../site/dom.js";
import { PlayerError } from "../site/failures.js";
import { createAndOpen, leaveFor, onSubmit } from "../site/once.js";
import { dayOf } from "../site/past-days.js";
import { copyText } from "../site/share.js";
import { gettext, pgettext } from "../words/i18n.js";
import { playAsGuest } from "./guest-game.js";
import { writeRecord } from "./record.js";
import { reviewAddress } from "./review-address.js";

/** The server states its limit. This much is enough to hear it, and no more need be sent. */
const MOST_BYTES_SENT = 700 * 1024;
const NEEDS_ACCOUNT = gettext(
  "This is a record of a daily’s or a race’s deal. Sign in to import it.",
);

/** @param {import("./plugin.js").Game} game */
export async function openExport(game) {
  const text =
    typeof game === "string"
      ? await api("GET", `/games/${game}/record`)
      : await recordOf(game.save);
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  const name = typeof game === "string" ? game : game.save.deal;
  const download = `rouge-et-noir-${text.match(/^Deal: (\d+)/m)?.[1] ?? name}.txt`;
  const about = gettext(
    "Anyone can import this text, even after it has been through mail or a chat.",
  );
  const label = pgettext("of a game", "Record");
  const field = el("textarea", { readonly: true, rows: 9, "aria-label": label }, text);
  const buttons = [
    el("a", { class: "button primary", href, download, autofocus: true }, gettext("Download")),
    plainButton(gettext("Copy"), () => copyText(text, gettext("Record copied."))),
  ];
  const content = [el("p", null, about), el("div", { class: "field" }, field)];
  const body = el("div", { class: "stack record" }, content);
  const { closed } = openDialog({ title: gettext("Export a record"), body, buttons, wide: true });
  closed.then(() => URL.revokeObjectURL(href));
}

/** @param {import("../guest/save.js").Save} save */
async function recordOf(save) {
  const day = dayOf(save.deal);
  return writeRecord(save, day && (await api("GET", `/daily/days/${day}`)).seed);
}

export function openImport() {
  const error = el("p", { class: "field-error", id: "record-error", role: "alert" });
  // Whichever was filled in last is the one imported.
  const text = el("textarea", {
    id: "record-text",
    rows: 6,
    spellcheck: "false",
    autofocus: true,
    "aria-describedby": error.id,
    oninput: () => (file.value = ""),
  });
  /** @type {HTMLInputElement} */
  const file = el("input", { id: "record-file", type: "file", onchange: () => (text.value = "") });

  async function send() {
    const chosen = file.files?.[0];
    if (!chosen && !text.value.trim())
      throw new PlayerError(gettext("Paste a record, or choose a file."));
    await importRecord(chosen ?? new Blob([text.value]));
  }

  const body = el(
    "form",
    { class: "stack record" },
    el("div", { class: "field" }, el("label", { for: text.id }, gettext("Paste a record")), text),
    el("div", { class: "field" }, el("label", { for: file.id }, gettext("Or choose a file")), file),
    error,
    el("button", { class: "button primary" }, gettext("Import")),
  );
  onSubmit(body, send, { place: error });
  openDialog({ title: gettext("Import a record"), body, wide: true });
}

/** Sends bytes, not text, since only the server's reader knows every encoding. @param {Blob} blob */
async function importRecord(blob) {
  const bytes = new Uint8Array(await blob.slice(0, MOST_BYTES_SENT).arrayBuffer());
  const upload = { file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
  if (document.body.hasAttribute("data-signed-in")) return createAndOpen("/records/import", upload);
  const record = await api("POST", "/records/read", upload);
  if (record.deal === null) throw new PlayerError(NEEDS_ACCOUNT);
  // A won game has nothing left to play, and is not the guest's to count.
  if (record.won) await leaveFor(reviewAddress({ save: record }));
  else await playAsGuest({ ...record, imported: record.moves.length });
}
