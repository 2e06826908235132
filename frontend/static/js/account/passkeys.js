/** The buttons that make or use a passkey. games/accounts/passkeys.py answers them. */

import { showFailure } from "../site/announce.js";
import { PlayerError } from "../site/failures.js";
import { once } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { fieldsOf, send } from "./forms.js";

/** allauth's script sets it. A page has that only if its address allows passkeys. */
const webauthn = Reflect.get(window, "webauthnJSON");

export function offerPasskeys() {
  if (!webauthn?.supported()) return;
  for (const part of document.querySelectorAll("[data-lacks-passkeys]")) part.remove();
  for (const part of document.querySelectorAll("[data-needs-passkeys]")) {
    part.removeAttribute("hidden");
  }
  for (const button of document.querySelectorAll("button")) {
    const { form, dataset, parentElement } = button;
    const place = parentElement?.querySelector("[role=alert]");
    if (!form || dataset.passkey === undefined || !(place instanceof HTMLElement)) continue;
    const use = () => {
      place.hidden = true;
      return usePasskey(form, dataset.passkey || form.action);
    };
    /** @param {unknown} error */
    const onError = (error) => {
      showFailure(error, place);
      place.hidden = false;
    };
    button.addEventListener("click", once(use, { onError }));
  }
}

/** @param {HTMLFormElement} form @param {string} action */
async function usePasskey(form, action) {
  const body = fieldsOf(form);
  for (const name of ["password", "password1"]) body.delete(name);
  body.set("passkey", "");
  const options = await send(form, body, action);
  if (!options) return;
  const step = options.create ? "create" : "get";
  const credential = await webauthn[step](options[step]).catch(explainRefusal);
  body.set("credential", JSON.stringify(credential));
  await send(form, body, action);
}

/** A browser does not say whether the player cancelled or had no passkey. @param {Error} error */
function explainRefusal({ name }) {
  throw new PlayerError(
    name === "InvalidStateError"
      ? gettext("This device already has a passkey for your account.")
      : gettext("Your device gave no passkey. Try again, or choose another way."),
  );
}
