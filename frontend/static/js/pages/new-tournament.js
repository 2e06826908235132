import { byId } from "../site/dom.js";
import { createAndOpen, onSubmit } from "../site/once.js";
import { readerZone, zoneNote } from "../tournaments/words.js";

const USUAL_MINUTES = { sprint: "5", full: "20" };

const form = /** @type {HTMLFormElement} */ (byId("new-tournament"));
const minutes = /** @type {HTMLInputElement} */ (byId("minutes"));
let hasOwnMinutes = false;

/** Only the fields that apply are shown, checked and sent. */
function adapt() {
  const format = form.format.value === "full" ? "full" : "sprint";
  const facts = [format, form.pace.value, form.starts_at.value && "scheduled"];
  for (const part of form.querySelectorAll("fieldset[data-when]")) {
    const wanted = part.getAttribute("data-when")?.split(" ") ?? [];
    const applies = wanted.every((fact) => facts.includes(fact));
    part.toggleAttribute("hidden", !applies);
    part.toggleAttribute("disabled", !applies);
  }
  if (!hasOwnMinutes) minutes.value = USUAL_MINUTES[format];
}

function options() {
  /** @type {Record<string, unknown>} */
  const chosen = { time_zone: readerZone() };
  for (const [name, value] of new FormData(form)) {
    const isNumber = form.querySelector(`[name=${name}][type=number]`);
    if (value !== "") chosen[name] = isNumber ? Number(value) : value;
  }
  for (const box of form.querySelectorAll("input")) {
    if (box.type === "checkbox" && !box.matches(":disabled")) chosen[box.name] = box.checked;
  }
  return chosen;
}

byId("zone").textContent = zoneNote();
minutes.addEventListener("input", () => {
  hasOwnMinutes = true;
});
form.addEventListener("input", adapt);
// A browser cannot point to a wrong field that is folded away.
form.addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  { capture: true },
);
onSubmit(form, () => createAndOpen("/tournaments", options()), { place: byId("failure") });
adapt();
