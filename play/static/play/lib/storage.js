// JSON in localStorage. If that is blocked or full, nothing is saved and nothing throws.

import { ownName } from "./paths.js";

/** @param {string} key @returns {unknown} */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(ownName(key)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} whether it was kept */
export function save(key, value) {
  try {
    localStorage.setItem(ownName(key), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(ownName(key));
  } catch {
    // It cannot have been saved either.
  }
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  try {
    const keys = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) ?? "");
    const own = keys.filter((key) => key.startsWith(ownName(prefix)));
    return own.map((key) => key.slice(ownName("").length));
  } catch {
    return [];
  }
}
