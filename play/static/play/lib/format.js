import { gettext } from "./i18n.js";

/** A time as a clock shows it: 4:07, or 1:04:07. @param {number} milliseconds */
export function formatTime(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {string | null | undefined} level */
function levelName(level) {
  /** @type {Record<string, string>} */
  const names = {
    easy: gettext("Easy"),
    medium: gettext("Medium"),
    hard: gettext("Hard"),
    expert: gettext("Expert"),
  };
  return names[level ?? ""] ?? gettext("Past the ladder");
}

/** @param {number} size @param {string} variant @param {string | null | undefined} level */
export function kindName(size, variant, level) {
  /** @type {Record<string, string>} */
  const names = {
    sudoku: gettext("Sudoku"),
    parks: gettext("Parks"),
    diagonal: gettext("Diagonal"),
    irregular: gettext("Irregular"),
    sum: gettext("Sum"),
    mixed: gettext("Mixed"),
    other: gettext("Combined"),
  };
  const values = { size, variant: names[variant], level: levelName(level) };
  return values.variant
    ? gettext("{size}×{size} {variant} · {level}", values)
    : gettext("{size}×{size} · {level}", values);
}

/** A seat's value for `data-colour`. @param {number} seat */
export function colourOf(seat) {
  return (seat - 1) % 8;
}

/** Up to two letters, which tell players apart where colour cannot. @param {string} name */
export function initials(name) {
  const words = name.trim().split(/\s+/).slice(0, 2);
  return words.map(([first = ""]) => first.toUpperCase()).join("");
}
