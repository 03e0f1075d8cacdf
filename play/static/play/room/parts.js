// The room's markup is in play/room_pages/templates/. Scripts find its `data-part`s and fill them in.

import { byId, setText } from "../lib/dom.js";

/** @typedef {Record<string, HTMLElement>} Parts */

/** @param {ParentNode} root @returns {Parts} */
export function partsOf(root) {
  const found = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-part]"));
  return Object.fromEntries([...found].map((part) => [part.dataset.part, part]));
}

/** Puts a copy of a template at the end of a place. @param {string} name @param {Element} place */
export function addTemplate(name, place) {
  const template = /** @type {HTMLTemplateElement} */ (byId(`${name}-template`));
  const copy = document.importNode(template.content, true);
  const parts = partsOf(copy);
  place.append(copy);
  return parts;
}

/**
 * Shows the parts whose value is true and hides the others. A string is also the part's text.
 * @param {Parts} parts @param {Record<string, unknown>} values
 */
export function show(parts, values) {
  for (const [name, value] of Object.entries(values)) {
    if (!parts[name]) continue; // this room's page leaves it out
    parts[name].toggleAttribute("hidden", !value);
    if (typeof value === "string") setText(parts[name], value);
  }
}

/**
 * Gives a list one item for each seat. Items are kept, so that they keep their focus and motion.
 * @template {{seat: number}} Row
 * @param {HTMLElement} list @param {Row[]} rows @param {(row: Row) => Element} make
 * @param {(item: HTMLElement, row: Row) => void} draw
 */
export function drawList(list, rows, make, draw) {
  const items = new Map([...list.children].map((item) => [item.getAttribute("data-seat"), item]));
  const wanted = new Set(rows.map(({ seat }) => String(seat)));
  for (const [seat, item] of items) if (!wanted.has(seat ?? "")) item.remove();
  rows.forEach((row, index) => {
    const item = /** @type {HTMLElement} */ (items.get(String(row.seat)) ?? make(row));
    item.dataset.seat ??= String(row.seat);
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    draw(item, row);
  });
}

/** Asks before a step that cannot be undone.
 * @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, yes) {
  const parts = addTemplate("confirm", document.body);
  const dialog = /** @type {HTMLDialogElement} */ (parts.dialog);
  show(parts, { question, yes });
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
