// A socket made of plain requests, for networks that block websockets. docs/protocol.md has the
// contract. It has as much of a WebSocket's interface as a Connection uses.

const MISDIRECTED = 421; // the request reached a process that cannot pass it on
const MOST_TRIES = 40;
const MOST_AT_ONCE = 12; // messages, which then fit in a request whatever their size

export class HttpSocket {
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number}) => void) | null} */
  onclose = null;

  #address;
  #key = "";
  #sent = 0;
  /** @type {string[]} */
  #unsent = [];
  #isSending = false;
  #ending = new AbortController();

  /** @param {string} address the websocket's */
  constructor(address) {
    this.#address = address.replace("ws", "http");
    addEventListener("pagehide", () => this.#end(), { signal: this.#ending.signal });
    this.#poll().catch(() => this.#end());
  }

  /** @param {string} text */
  send(text) {
    this.#unsent.push(text);
    if (!this.#isSending) this.#sendAll().catch(() => this.#end());
  }

  close() {
    if (this.#ending.signal.aborted) return;
    this.#ending.abort();
    const body = JSON.stringify({ socket: this.#key, close: true });
    if (this.#key) navigator.sendBeacon(this.#address, body);
  }

  async #poll() {
    for (let received = 0; ; ) {
      const { socket, frames, close } = await (await this.#post({ received })).json();
      this.#key = socket;
      received += frames.length;
      for (const data of frames) this.onmessage?.({ data });
      if (close) return this.#end(close);
    }
  }

  /** One request at a time, so that messages keep their order. */
  async #sendAll() {
    this.#isSending = true;
    while (this.#unsent.length) {
      const messages = this.#unsent.splice(0, MOST_AT_ONCE);
      await this.#post({ sent: this.#sent, messages });
      this.#sent += messages.length;
    }
    this.#isSending = false;
  }

  /** @param {object} fields */
  async #post(fields) {
    const body = JSON.stringify({ socket: this.#key, ...fields });
    for (let tries = 1; ; tries++) {
      const answer = await fetch(this.#address, {
        method: "POST",
        body,
        signal: this.#ending.signal,
      });
      if (answer.ok) return answer;
      if (answer.status !== MISDIRECTED || tries === MOST_TRIES) throw new Error(answer.statusText);
    }
  }

  #end(code = 1006) {
    if (this.#ending.signal.aborted) return;
    this.close();
    this.onclose?.({ code });
  }
}
