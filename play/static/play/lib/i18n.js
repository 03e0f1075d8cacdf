// Marks a sentence for translation, and fills its placeholders: gettext("row {n}", { n: 3 }).
// The server puts a language's words in place of the English as it bundles the scripts, so each
// must be a string in quotes. skyscrapers_site/languages/scripts.py does that.

/** @typedef {Record<string, string | number>} Values */

/** The server puts the language's own rule here. @param {number} n */
const pluralForm = (n) => Number(n !== 1);

/** @param {string} message @param {Values} [values] */
export function gettext(message, values = {}) {
  return interpolate(message, values);
}

/**
 * `{count}` stands for the count.
 * @param {string | string[]} singular or, once translated, all of the language's forms
 * @param {string} plural @param {number} count @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const english = count === 1 ? singular : plural;
  const message = Array.isArray(singular) ? singular[pluralForm(count)] : String(english);
  return interpolate(message, { count, ...values });
}

/** @param {string} message @param {Values} values */
export function interpolate(message, values) {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** Japanese and Chinese have their own comma, and no space after a stop. */
const isUnspaced = () => /^(ja|zh)\b/.test(globalThis.document?.documentElement.lang ?? "");

/** @param {unknown[]} sentences those that are falsy are left out */
export function joined(sentences) {
  return sentences.filter(Boolean).join(isUnspaced() ? "" : " ");
}

/** @param {unknown[]} items */
export function listed(items) {
  return items.join(isUnspaced() ? "、" : ", ");
}
