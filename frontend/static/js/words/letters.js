import { pgettext } from "./i18n.js";

/** What the face cards show in this language, by their codes. @type {Record<string, string>} */
export const FACE_LETTERS = {
  // Translators: the letter on a King. Cards can be drawn with A, B, D, J, K, Q, R and V.
  K: pgettext("card letter", "K"),
  Q: pgettext("card letter", "Q"),
  J: pgettext("card letter", "J"),
};
