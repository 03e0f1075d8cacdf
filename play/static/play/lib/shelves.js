/**
 * Offers only the sizes and levels that a form's variant has, and moves to the nearest if need be.
 * @param {HTMLFormElement} form whose size control lists the shelves, as `KindForm`'s does
 */
export function offerShelves({ variant, size, level }) {
  if (!size) return;
  /** @type {[variant: string, size: number, level: string][]} */
  const shelves = JSON.parse(size.dataset.shelves);
  const ofVariant = shelves.filter((shelf) => shelf[0] === variant.value);
  offer(
    size,
    ofVariant.map((shelf) => String(shelf[1])),
  );
  offer(
    level,
    ofVariant.flatMap((shelf) => (String(shelf[1]) === size.value ? [shelf[2]] : [])),
  );
}

/** @param {HTMLSelectElement} select @param {string[]} values */
function offer(select, values) {
  const [options, chosen] = [[...select.options], select.selectedIndex];
  for (const option of options) option.hidden = option.disabled = !values.includes(option.value);
  const [nearest] = options
    .filter((option) => !option.disabled)
    .sort((a, b) => Math.abs(a.index - chosen) - Math.abs(b.index - chosen));
  select.selectedIndex = nearest.index;
}
