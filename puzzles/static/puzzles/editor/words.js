// The editor's words. The server translates each gettext's string as it bundles the scripts.

/** @param {string} message @param {Record<string, string | number>} [values] */
export function gettext(message, values = {}) {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** @param {number} cell @param {number} size */
export function cellName(cell, size) {
  const [row, column] = [Math.floor(cell / size) + 1, (cell % size) + 1];
  return gettext("row {row}, column {column}", { row, column });
}

/** @param {number} slot @param {number} size */
export function clueName(slot, size) {
  const values = { n: (slot % size) + 1 };
  return [
    gettext("top clue of column {n}", values),
    gettext("bottom clue of column {n}", values),
    gettext("left clue of row {n}", values),
    gettext("right clue of row {n}", values),
  ][Math.floor(slot / size)];
}
