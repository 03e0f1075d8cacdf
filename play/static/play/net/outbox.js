// Commands that the server has not answered yet.
//
// Moves and chat are also kept in localStorage, one key each, so tabs never overwrite one another.
// When a tab connects, it loads every kept move of its seat. If two tabs send the same move, its id
// makes the server apply it once.

/** @import { Answer, Command, Message } from "../types.js" */
import { forget, keysUnder, load, save } from "../lib/storage.js";

const PREFIX = "skyscrapers.outbox.";
const KEPT_FOR = 90 * 24 * 3600 * 1000;

/**
 * @typedef {object} Entry
 * @property {Command} command
 * @property {number} order when it was made, by the device's clock, and rising within a tab
 * @property {boolean} [kept] whether it would outlive the page
 * @property {boolean} [sent] on the present connection
 * @property {(answer: Answer) => void} [resolve]
 */

export class Outbox {
  /** @type {Entry[]} */
  #entries = [];
  #prefix = "";

  get commands() {
    return this.#entries.map((entry) => entry.command);
  }

  /** Whether closing the page now could lose a move. */
  get atRisk() {
    return this.#entries.some((entry) => canWait(entry.command) && !entry.kept);
  }

  /**
   * Loads what earlier pages and other tabs left, and queues everything to be sent again.
   * @param {string} code @param {number} seat
   */
  restore(code, seat) {
    const prefix = `${PREFIX}${code}.${seat}.`;
    if (prefix !== this.#prefix) this.#entries = []; // after a sign-in, they may be another seat's
    this.#prefix = prefix;
    for (const key of keysUnder(PREFIX)) {
      const { command, order } = /** @type {Partial<Entry>} */ (load(key) ?? {});
      if (!command?.id || !order || order < Date.now() - KEPT_FOR) forget(key);
      else if (key === prefix + command.id && !this.#find(command.id)) {
        this.#entries.push({ command, order, kept: true });
      }
    }
    this.#entries.sort((a, b) => a.order - b.order);
    for (const entry of this.#entries) entry.sent = false;
  }

  /** @param {Message} message @returns {Promise<Answer>} */
  add(message) {
    const command = /** @type {Command} */ ({ ...message, id: newId() });
    const order = Math.max(Date.now(), (this.#entries.at(-1)?.order ?? 0) + 1);
    const kept = canWait(command) && save(this.#prefix + command.id, { command, order });
    return new Promise((resolve) => this.#entries.push({ command, order, kept, resolve }));
  }

  /** The next command to send, which then counts as sent. */
  take() {
    const entry = this.#entries.find((candidate) => !candidate.sent);
    if (entry) entry.sent = true;
    return entry?.command;
  }

  /** @param {string} id @param {Answer} answer @returns the command, if it was waiting here */
  settle(id, answer) {
    forget(this.#prefix + id);
    const entry = this.#find(id);
    this.#entries = this.#entries.filter((other) => other !== entry);
    entry?.resolve?.(answer);
    return entry?.command;
  }

  /** @param {string} id */
  #find(id) {
    return this.#entries.find((entry) => entry.command.id === id);
  }
}

/** The codes of the rooms for which any page has left a command. */
export function roomsWithCommands() {
  return new Set(keysUnder(PREFIX).map((key) => key.slice(PREFIX.length).split(".")[0]));
}

/** @param {Message} command */
export function isMove(command) {
  return "board" in command && command.type !== "hint";
}

/** Only moves and chat wait for the server. A Pause or Lock would be wrong minutes later.
 * @param {Message} command */
export function canWait(command) {
  return isMove(command) || command.type === "say";
}

/** Avoids crypto.randomUUID, which pages served over plain http do not have. */
function newId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36)).join("-");
}
