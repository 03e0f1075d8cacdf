// What a key press means, on any keyboard layout.

/**
 * @typedef {Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey"
 *   | "getModifierState">} Press
 */

/** @type {Record<string, number[]>} */
const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -9],
  End: [0, 9],
  PageUp: [-9, 0],
  PageDown: [9, 0],
};

/** @param {Press} press */
const isChord = ({ ctrlKey, metaKey, altKey }) => ctrlKey || metaKey || altKey;

/**
 * The digit meant, and whether Shift asked for it as a note. 0 empties a cell.
 * @param {Press} press @returns {{digit: number, note: boolean} | null}
 */
export function digitOf(press) {
  const { key, code, shiftKey } = press;
  if (isChord(press)) return null;
  if (key === "Delete" || key === "Backspace") return { digit: 0, note: false };
  const typed = /^\d$/.test(key);
  const [, place, digit] = /^(Digit|Numpad)(\d)$/.exec(code) ?? [];
  if (place === "Numpad") {
    // Windows sends Shift with a numpad digit as a navigation key, and hides the Shift.
    // The same arrow without Num Lock is only an arrow.
    if (key.startsWith("Arrow") && !shiftKey && !press.getModifierState("NumLock")) return null;
    return { digit: Number(digit), note: shiftKey || !typed };
  }
  // A key that types a digit means that height, though AZERTY needs Shift to type it.
  if (typed) return { digit: Number(key), note: false };
  return place ? { digit: Number(digit), note: shiftKey } : null;
}

/** A digit with Ctrl is a corner mark, and with Shift as well a colour. ⌘ stays the browser's.
 * @param {Press} press @returns {{digit: number, mode: "corner" | "colour"} | null} */
export function markupOf({ code, shiftKey, ctrlKey, altKey }) {
  const [, digit] = /^(?:Digit|Numpad)([1-9])$/.exec(code) ?? [];
  if (!digit || !ctrlKey || altKey) return null;
  return { digit: Number(digit), mode: shiftKey ? "colour" : "corner" };
}

/** The rows and columns to move by. @param {Press} press */
export function arrowOf(press) {
  return isChord(press) || digitOf(press) ? null : (ARROWS[press.key] ?? null);
}

/** A shortcut's name: "n", "?", "escape", "mod+z", "mod+shift+z". @param {Press} press */
export function shortcutOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  if (altKey) return "";
  // Where the layout has no Latin letters, the key's place stands in for its letter.
  const latin = key.charCodeAt(0) < 128 || !code.startsWith("Key") ? key : code.slice(3);
  const chord = shiftKey ? "mod+shift+" : "mod+";
  return (ctrlKey || metaKey ? chord : "") + latin.toLowerCase();
}
