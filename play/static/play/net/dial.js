// Chooses a transport: a websocket where one gets through, and plain HTTP where none does.

import { forget, load, save } from "../lib/storage.js";
import { SWITCHING } from "./connection.js";
import { HttpSocket } from "./http_socket.js";

// An event, and what the device remembers so that the next page need not wait to find out.
export const BLOCKED = "websockets-blocked";
const ANSWER_WITHIN = 3_000;
const TRY_AGAIN = { first: 2_000, longest: 60_000 };

// Once a websocket has worked, a failure is more likely a restart, and gets this many more tries.
const BENEFIT_OF_DOUBT = 2;
let triesLeft = 0;

export class Dialled {
  /** @type {HttpSocket["onmessage"]} */
  onmessage = null;
  /** @type {HttpSocket["onclose"]} */
  onclose = null;

  #address;
  /** @type {WebSocket | null} */
  #websocket = null;
  /** @type {HttpSocket | null} */
  #http = null;
  #timer = 0;

  /** @param {string} address */
  constructor(address) {
    this.#address = address;
    if (load(BLOCKED)) this.#useHttp();
    else this.#useWebsocket();
  }

  /** @param {string} text */
  send(text) {
    (this.#http ?? this.#websocket)?.send(text);
  }

  close() {
    this.#dropWebsocket();
    this.#http?.close();
  }

  #useWebsocket() {
    let mayFallBack = triesLeft-- <= 0;
    const socket = new WebSocket(this.#address);
    this.#websocket = socket;
    if (mayFallBack) this.#timer = setTimeout(() => this.#useHttp(), ANSWER_WITHIN);
    socket.onmessage = (event) => {
      clearTimeout(this.#timer);
      [mayFallBack, triesLeft] = [false, BENEFIT_OF_DOUBT];
      this.onmessage?.(event);
    };
    socket.onclose = (event) => (mayFallBack ? this.#useHttp() : this.onclose?.(event));
  }

  #useHttp() {
    this.#dropWebsocket();
    const http = new HttpSocket(this.#address);
    this.#http = http;
    http.onclose = (event) => this.onclose?.(event);
    http.onmessage = (first) => {
      http.onmessage = (event) => this.onmessage?.(event);
      save(BLOCKED, true);
      this.#tryWebsocket(TRY_AGAIN.first);
      http.onmessage(first);
    };
  }

  /** Play goes on meanwhile. @param {number} delay */
  #tryWebsocket(delay) {
    this.#timer = setTimeout(() => {
      this.#dropWebsocket();
      const socket = new WebSocket(this.#address);
      this.#websocket = socket;
      socket.onclose = () => dispatchEvent(new Event(BLOCKED));
      socket.onmessage = () => {
        forget(BLOCKED);
        this.onclose?.({ code: SWITCHING });
      };
      this.#tryWebsocket(Math.min(2 * delay, TRY_AGAIN.longest));
    }, delay);
  }

  #dropWebsocket() {
    clearTimeout(this.#timer);
    if (!this.#websocket) return;
    this.#websocket.onmessage = this.#websocket.onclose = null;
    this.#websocket.close();
    this.#websocket = null;
  }
}
