/** A visitor takes a nickname and starts the daily with one press. */

import { byId } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { onSubmit, whileLeaving } from "../site/once.js";

const form = /** @type {HTMLFormElement} */ (byId("start-as-guest"));
onSubmit(form, async () => {
  await ensurePlayer(form);
  form.method = "post";
  form.submit();
  await whileLeaving();
});
