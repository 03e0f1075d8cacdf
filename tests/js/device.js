// A device for a Session to run on: sockets that the test answers, storage, and a clock it turns.

import { Session } from "../../play/static/play/net/session.js";
import { cellsOf, newBoard } from "../../play/static/play/state/board.js";

export const START = 1_800_000_000_000;
export const STREAM = 7;
const blank = () => Array(16).fill(0);

export function stateFrame(board = {}, rest = {}) {
  const puzzle = { size: 4, box: null, clues: blank(), givens: blank() };
  const clock = { starts_at: START, ended_at: null, paused_at: null, paused_for: 0 };
  return {
    type: "state",
    now: Date.now(),
    you: 1,
    seq: 1,
    room: { code: "K7M2QX", rules: { team: true }, host: 1 },
    members: [{ seat: 1, name: "Ann", playing: true, seated: true, result: null }],
    chat: [],
    game: { number: 1, phase: "playing", puzzle, ...clock },
    board: { ...newBoard(cellsOf(blank())), stream: STREAM, ...board },
    progress: {},
    ...rest,
  };
}

export function edited(seq, seat, id, cell, height, cause = "set") {
  const changes = [[cell, [height, 0, height ? seat : 0]]];
  const event = { type: "edited", seq, seat, id, cause, changes, kept: [] };
  return { type: "events", stream: STREAM, events: [event] };
}

export function device(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: START });
  const stored = new Map();
  const sockets = [];
  const install = (name, value) =>
    Object.defineProperty(globalThis, name, { value, configurable: true });

  install("localStorage", {
    get length() {
      return stored.size;
    },
    key: (index) => [...stored.keys()][index],
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  });
  install(
    "WebSocket",
    class {
      sent = [];
      constructor() {
        sockets.push(this);
      }
      get commands() {
        return this.sent.filter((message) => message.id);
      }
      send(text) {
        this.sent.push(JSON.parse(text));
      }
      close() {}
      say(frame) {
        this.onmessage({ data: JSON.stringify(frame) });
      }
      drop(code = 1006) {
        this.onclose({ code });
      }
    },
  );

  return {
    stored,
    sockets,
    blockStorage: () => install("localStorage", undefined),
    wait(milliseconds) {
      for (let passed = 0; passed < milliseconds; passed += 50) t.mock.timers.tick(50);
    },
    openTab(frame = stateFrame()) {
      const session = new Session("ws://test");
      sockets.at(-1).say(frame);
      return { session, socket: sockets.at(-1) };
    },
  };
}
