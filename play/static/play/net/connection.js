// A socket that keeps itself alive: heartbeat, reconnecting, pacing, and the server's clock.

/** @import { Dialled } from "./dial.js" */
/** @import { Frame, Message } from "../types.js" */

const HEARTBEAT = 10_000;
const PONG_WITHIN = 5_000;
const STATE_WITHIN = 15_000;
const RETRY = { first: 500, longest: 8_000 };
// The server allows 40 a second in bursts of 200. The margin is for a network that bunches them.
const PACE = { perSecond: 25, burst: 100 };
const FINAL_CLOSES = [4401, 4403, 4404, 4409];
const TOO_FAST = 4429;
export const SWITCHING = -1; // in place of a close code, when a better transport has been found

/**
 * @typedef {"connecting" | "online" | "offline" | "stopped"} Status
 * @typedef {new (address: string) => Dialled | WebSocket} Transport
 * @typedef {object} Peer
 * @property {(frame: Frame) => void} receive
 * @property {() => Message | undefined} next the next message to send, if there is one
 * @property {() => void} changed called when `status` changes
 */

export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** Why it stopped for good. @type {{close: number, message: string} | null} */
  reason = null;
  /** How far the server's clock is ahead of the device's. */
  clockOffset = 0;

  /** @type {Dialled | WebSocket | null} */
  #socket = null;
  #dial;
  #peer;
  #failures = 0;
  #notBefore = 0;
  #allowance = { messages: 0, at: 0 };
  #timers = { heartbeat: 0, silence: 0, retry: 0, pace: 0 };

  /** @param {string} address @param {Transport} Transport @param {Peer} peer */
  constructor(address, Transport, peer) {
    this.#dial = () => new Transport(address);
    this.#peer = peer;
  }

  /** The server's time, whatever the device's clock says. */
  now() {
    return Date.now() + this.clockOffset;
  }

  open() {
    this.#closeSocket();
    this.reason = null;
    const socket = /** @type {Dialled} */ (this.#dial());
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SWITCHING ? this.#switch() : this.#onLost(code));
    this.#socket = socket;
    this.#timers.silence = setTimeout(() => this.#onLost(), STATE_WITHIN);
    if (this.status === "stopped") this.#setStatus("connecting");
  }

  close() {
    this.#closeSocket();
    this.#setStatus("stopped");
  }

  /** Finds out now whether the server can be reached, as when a phone wakes. */
  probe() {
    if (this.status === "online") this.#ping();
    else if (this.status === "offline" && Date.now() >= this.#notBefore) this.open();
  }

  /** Sends what the peer has waiting, as fast as the pace allows. */
  flush() {
    if (this.status !== "online") return;
    const allowance = this.#allowance;
    const earned = (Math.max(0, Date.now() - allowance.at) * PACE.perSecond) / 1000;
    allowance.messages = Math.min(PACE.burst, allowance.messages + earned);
    allowance.at = Date.now();
    for (; allowance.messages >= 1; allowance.messages--) {
      const message = this.#peer.next();
      if (!message) return;
      this.#socket?.send(JSON.stringify(message));
    }
    clearTimeout(this.#timers.pace);
    this.#timers.pace = setTimeout(() => this.flush(), 200);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const isFirstState = frame.type === "state" && this.status !== "online";
    if (isFirstState || this.status === "online") {
      clearTimeout(this.#timers.silence);
      this.#timers.silence = 0;
    }
    if (frame.type === "error" && frame.close) {
      this.#onLost(frame.close, frame.message, frame.retry_after);
    } else if (frame.type === "pong") {
      this.#setClock(Number(frame.t), frame.now);
    } else if (isFirstState) {
      this.clockOffset = frame.now - Date.now();
      this.#allowance = { messages: PACE.burst, at: Date.now() };
      this.status = "online";
      this.#peer.receive(frame);
      this.#timers.heartbeat = setInterval(() => this.#beat(), HEARTBEAT);
      this.#ping();
    } else {
      this.#peer.receive(frame);
    }
  }

  /** @param {number} asked the device's time at the ping @param {number} answered the server's */
  #setClock(asked, answered) {
    const trip = Date.now() - asked;
    // Ignore a slow pong, such as one that arrived while the phone slept: its time is out of date.
    if (trip >= 0 && trip < PONG_WITHIN) this.clockOffset = Math.round(answered - asked - trip / 2);
  }

  #beat() {
    this.#failures = 0; // only a connection that lasts ends the backoff
    this.#ping();
  }

  #ping() {
    this.#socket?.send(JSON.stringify({ type: "ping", t: Date.now() }));
    this.#timers.silence ||= setTimeout(() => this.#onLost(), PONG_WITHIN);
  }

  /** @param {number} [retryAfter] when a crowded server has room for us */
  #onLost(close = 0, message = "", retryAfter = undefined) {
    this.#closeSocket();
    if (FINAL_CLOSES.includes(close)) {
      this.reason = { close, message };
      this.#setStatus("stopped");
      return;
    }
    const growing = Math.min(RETRY.longest, RETRY.first * 2 ** this.#failures++);
    const longest = close === TOO_FAST ? RETRY.longest : growing;
    // Jitter keeps a whole class from returning in the same instant.
    const delay = retryAfter ?? (longest * (1 + Math.random())) / 2;
    this.#timers.retry = setTimeout(() => this.open(), delay);
    this.#notBefore = Date.now() + (retryAfter ?? 0);
    this.#setStatus("offline");
  }

  #switch() {
    this.#setStatus("connecting");
    this.open();
  }

  #closeSocket() {
    const { heartbeat, ...timeouts } = this.#timers;
    clearInterval(heartbeat);
    for (const timeout of Object.values(timeouts)) clearTimeout(timeout);
    this.#timers.silence = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #setStatus(status) {
    this.status = status;
    this.#peer.changed();
  }
}
