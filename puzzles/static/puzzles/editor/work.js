// Unsaved work, which this browser keeps so that a reload or a closed tab loses nothing.

/** @import { State } from "./state.js" */

/**
 * @typedef {object} Work
 * @property {string} id new with each change. The server remembers the ids that it has saved
 * @property {State[]} states
 * @property {Record<string, string>} fields the title and the like
 */

const STATES_KEPT = 100;

/** @type {{key: string, saved: string[]}} */
const { key, saved } = JSON.parse(document.getElementById("work")?.textContent ?? "");
const sentId = /** @type {HTMLInputElement} */ (document.querySelector('[name="work"]'));
const fields = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#saving input")]);

/** Puts back the fields of work that is newer than the page. @returns {State[] | undefined} */
export function restoreWork() {
  /** @type {Work | undefined} */
  const work = withStorage(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  if (!work || work.id === sentId.value) return;
  if (saved.includes(work.id)) return void forgetWork();
  sentId.value = work.id;
  for (const field of fields) field.value = work.fields[field.name] ?? field.value;
  return work.states;
}

/** @param {State[]} states @returns whether the browser has it now */
export function keepWork(states) {
  sentId.value = Date.now().toString(36);
  const typed = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  const work = { id: sentId.value, states: states.slice(-STATES_KEPT), fields: typed };
  return Boolean(
    withStorage(() => {
      localStorage.setItem(key, JSON.stringify(work));
      return true;
    }),
  );
}

export function forgetWork() {
  withStorage(() => localStorage.removeItem(key));
}

/** @template T @param {() => T} use @returns {T | undefined} */
function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined; // it is blocked or full
  }
}
