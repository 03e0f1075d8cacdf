// Translation through Django's JavaScriptCatalog. Without that script, the text stays English.
// Placeholders are named: gettext("row {n}", { n: 3 }). Keep these calls out of template
// literals, where `makemessages -d djangojs` does not look.

/**
 * @typedef {Record<string, string | number>} Values
 * @typedef {object} Catalog
 * @property {(message: string) => string} gettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 */

const page = /** @type {{django?: Partial<Catalog>}} */ (globalThis);

/** @param {string} message @param {Values} [values] */
export function gettext(message, values = {}) {
  return interpolate(page.django?.gettext?.(message) ?? message, values);
}

/**
 * `{count}` stands for the count.
 * @param {string} singular @param {string} plural @param {number} count @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const english = count === 1 ? singular : plural;
  const message = page.django?.ngettext?.(singular, plural, count) ?? english;
  return interpolate(message, { count, ...values });
}

/** @param {string} message @param {Values} values */
export function interpolate(message, values) {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}
