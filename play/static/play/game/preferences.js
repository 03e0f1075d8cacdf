// The player's choices, remembered on this device and shared by its tabs. The theme is kept
// separately, by site/theme.js.

import { load, save } from "../lib/storage.js";

const KEY = "skyscrapers.preferences";
const DEFAULTS = {
  marking: true,
  clearNotes: true,
  heightFirst: false,
  towers: false,
  moreTools: false,
  clock: true,
  city: false,
  keysAnywhere: true,
  announcePartners: true,
};

/** @typedef {keyof typeof DEFAULTS} Preference */

export const preferences = { ...DEFAULTS };

/** @type {(() => void)[]} */
const listeners = [];

/** @param {Preference} name @param {boolean} value */
export function prefer(name, value) {
  preferences[name] = value;
  save(KEY, preferences);
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onPreferences(listener) {
  listeners.push(listener);
}

function loadPreferences() {
  const stored = Object(load(KEY));
  for (const name of /** @type {Preference[]} */ (Object.keys(DEFAULTS))) {
    preferences[name] = typeof stored[name] === "boolean" ? stored[name] : DEFAULTS[name];
  }
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => key === KEY && loadPreferences());
loadPreferences();
