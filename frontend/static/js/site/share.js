import { gettext } from "../words/i18n.js";
import { toast } from "./announce.js";
import { openDialog } from "./dialog.js";
import { el } from "./dom.js";

const THIS_MACHINE = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/**
 * An address that works for other people, even if this page was opened at 127.0.0.1.
 * @param {string} address absolute, or a path on this site
 */
export function sharedUrl(address) {
  const url = new URL(address, location.href);
  const { sharedOrigin } = document.body.dataset;
  if (!sharedOrigin || !THIS_MACHINE.test(url.hostname)) return url.href;
  return sharedOrigin + url.pathname + url.search + url.hash;
}

/**
 * Copies text and says so. If the browser refuses, shows the text selected, to copy by hand.
 * @param {string} text
 * @param {string} [done] what to say once it is copied
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copyText(text, done = gettext("Copied.")) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP has no clipboard API, but can still copy a selection.
    const rows = text.split("\n").length + 1;
    const label = gettext("Text to copy");
    const box = el("textarea", { readonly: true, rows, "aria-label": label }, text);
    const body = el("div", { class: "field" }, box);
    const dialog = openDialog({ title: gettext("Copy this"), body });
    box.focus();
    box.select();
    if (!document.execCommand("copy")) return false;
    dialog.close();
  }
  toast(done);
  return true;
}

/**
 * Opens a phone's share sheet, or else copies the link or, without one, the text.
 * @param {ShareData} data
 * @param {string} copied what to say once it is copied
 */
export async function share(data, copied) {
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share(data);
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copyText(data.url ?? data.text ?? "", copied);
}

/** @param {string} address absolute, or a path on this site */
export const shareLink = (address, title = document.title) =>
  share({ title, url: sharedUrl(address) }, gettext("Link copied."));
