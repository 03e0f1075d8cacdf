// The owner's forms: their own time zone, and only the fields that their choices call for.

import { offerShelves } from "../lib/shelves.js";

const { "set-form": details, generate } = /** @type {Record<string, HTMLFormElement>} */ (
  /** @type {unknown} */ (document.forms)
);

if (generate) {
  generate.addEventListener("change", () => offerShelves(generate));
  offerShelves(generate);
}

if (details) {
  const { zone, kind, clock } = details;
  if ("new" in details.dataset) {
    const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...zone.options].some(({ value }) => value === own)) zone.value = own;
  }
  const draw = () => {
    const contest = kind.value === "contest";
    clock.options[0].disabled = contest;
    if (contest && clock.value === "none") clock.value = "round";
    details.minutes.closest(".set-fields").hidden = clock.value === "none";
    details.bonus.closest(".field").hidden = !contest;
  };
  details.addEventListener("change", draw);
  draw();
}
