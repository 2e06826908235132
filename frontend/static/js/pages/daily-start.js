/** One press takes a visitor's nickname, accepts an invitation to a club, and starts the daily. */

import { api } from "../site/api.js";
import { byId } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { onSubmit, whileLeaving } from "../site/once.js";

const form = /** @type {HTMLFormElement} */ (byId("start"));
onSubmit(form, async () => {
  await ensurePlayer(form);
  if (form.dataset.invitation) await api("POST", form.dataset.invitation);
  form.method = "post";
  form.submit();
  await whileLeaving();
});
