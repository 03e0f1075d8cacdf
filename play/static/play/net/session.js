// One player's live view of one room. Everything on the page reads from it and acts through it.
//
//   const session = new Session(address);  await session.ready;
//
//   session.state          the protocol's `state`, kept current, with unanswered moves on top.
//                          It is never changed in place, so `!==` tells which part is new
//   session.presence       {here, away, cursors}
//   session.me             your member;  session.member(seat) is anyone's
//   session.canMove        whether you may move on the board now
//   session.connection     .status ("connecting", "online", "offline", "stopped") and .reason
//   session.now()          the server's time;  session.elapsed() is the game's clock
//   session.subscribe(f)   calls f now, and after any of the above changes
//   session.on(name, f)    "event": each new event;  "point": a ping;  "boards": the live view's
//                          frame;  "refused" and "unsaid": the error of a move or a line of chat,
//                          even one from before a reload
//   session.send(command)  adds the id, and resolves to the event, `ack` or `error`. It never
//                          rejects. Moves and chat wait for the server; any other command gets
//                          the error `offline` if the server cannot be reached
//   session.move(move)     the same, for a command on your board
//   session.signal(m)      `away`, `cursor`, `point` or `follow_boards`

/** @import { Answer, BoardEvent, Boards, Frame, Message, Move, Pointed, Presence, RoomEvent, RoomState } from "../types.js" */
import { gettext } from "../lib/i18n.js";
import { applyEvent, elapsed, seqOf, withPending } from "../state/room.js";
import { Connection } from "./connection.js";
import { canWait, isMove, Outbox } from "./outbox.js";

/** @typedef {{change: undefined, event: BoardEvent | RoomEvent, point: Pointed, refused: Answer,
 *   unsaid: Answer & {text: string}, boards: Boards}} Notices */

const LONGEST_ELAPSED = 2 ** 31 - 1; // the protocol's limit, which a game left for a month passes

export class Session {
  /** @type {Presence} */
  presence = { type: "presence", here: [], away: [], cursors: {} };
  /** False while the server cannot reach its database. */
  storing = true;
  /** Times a game that has a `device_clock`. @type {(() => number) | null} */
  stopwatch = null;

  /** @type {RoomState | null} */
  #confirmed = null;
  /** @type {RoomState | null} */
  #shown = null;
  #outbox = new Outbox();
  /** True from a break or a gap in events until the next `state`. Answers may have been lost. */
  #awaitingState = true;
  /** The latest of each signal, and whether it is still to be sent.
   * @type {Map<string, {message: Message, due: boolean}>} */
  #signals = new Map();
  #listeners = new EventTarget();
  #changeQueued = false;

  /** @param {string} address the socket's URL
   * @param {import("./connection.js").Transport} [Transport] */
  constructor(address, Transport = WebSocket) {
    this.connection = new Connection(address, Transport, {
      receive: (frame) => this.#receive(frame),
      next: () => this.#nextMessage(),
      changed: () => {
        this.#awaitingState = true;
        this.#dropUnanswered();
        this.#changed();
      },
    });
    /** Resolves once there is a `state`. @type {Promise<void>} */
    this.ready = new Promise((resolve) => this.on("change", () => this.#confirmed && resolve()));
    this.connection.open();
  }

  get state() {
    if (!this.#confirmed) throw new Error("the session is not ready");
    this.#shown ??= withPending(this.#confirmed, this.#outbox.commands);
    return this.#shown;
  }

  /** The server's last word, without the unanswered moves. */
  get confirmed() {
    return this.#confirmed;
  }

  /** Starts from what an earlier page had confirmed, unless the server has already answered.
   * @param {RoomState} state @param {number} clockOffset */
  resume(state, clockOffset) {
    if (this.#confirmed) return;
    this.#confirmed = state;
    this.connection.clockOffset = clockOffset;
    this.#outbox.restore(state.room.code, state.you);
    this.#changed();
  }

  get me() {
    return this.member(this.state.you);
  }

  get canMove() {
    const { me, state } = this;
    const watching = !me?.seated || (!state.room.rules.race && !me.playing);
    if (watching || me.result || this.connection.status === "stopped") return false;
    return state.board !== null && state.game?.phase === "playing" && !state.game.paused_at;
  }

  /** How many moves the server has yet to answer. */
  get waiting() {
    return this.#outbox.commands.filter(isMove).length;
  }

  /** The lines of chat that the server has yet to answer. */
  get unsent() {
    return this.#outbox.commands.flatMap((command) =>
      command.type === "say" ? [command.text] : [],
    );
  }

  /** Whether the server can carry out a command now. */
  get reachable() {
    return this.connection.status === "online" && this.storing;
  }

  /** @returns {Promise<void>} */
  whenReachable() {
    return new Promise((resolve) => {
      const stop = this.on("change", () => {
        if (!this.reachable) return;
        stop();
        resolve();
      });
    });
  }

  /** Whether closing the page now could lose a move. */
  get atRisk() {
    return this.#outbox.atRisk;
  }

  /** @param {number} seat */
  member(seat) {
    return this.state.members.find((member) => member.seat === seat);
  }

  now() {
    return this.connection.now();
  }

  elapsed() {
    const { game } = this.state;
    if (!game) return 0;
    if (game.phase === "over" || typeof game.device_clock !== "number") {
      return elapsed(game, this.now());
    }
    return this.stopwatch?.() ?? game.device_clock;
  }

  /**
   * @template {keyof Notices} Name
   * @param {Name} name @param {(detail: Notices[Name]) => void} listener
   * @returns {() => void} stops listening
   */
  on(name, listener) {
    const relay = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#listeners.addEventListener(name, relay);
    return () => this.#listeners.removeEventListener(name, relay);
  }

  /** @param {() => void} listener */
  subscribe(listener) {
    listener();
    return this.on("change", listener);
  }

  /** @param {Message} command @returns {Promise<Answer>} */
  send(command) {
    if (!canWait(command) && !this.reachable) return Promise.resolve(needsServer());
    const answer = this.#outbox.add(command);
    this.connection.flush();
    if (!canWait(command)) this.connection.probe(); // a dead link is then found in seconds
    this.#changed();
    return answer;
  }

  /** @param {Move} move */
  move(move) {
    const { stream = 0, seq = 0 } = this.state.board ?? {};
    const clock = Math.min(Math.round(this.elapsed()), LONGEST_ELAPSED);
    return this.send({ ...move, board: stream, seen: seq, elapsed: clock });
  }

  /** @param {Message} message */
  signal(message) {
    this.#signals.set(message.type, { message, due: true });
    this.connection.flush();
  }

  #dropUnanswered() {
    const message = gettext("The connection broke, so that may not have reached the server.");
    for (const { id } of this.#outbox.commands.filter((command) => !canWait(command))) {
      this.#outbox.settle(id, { type: "error", code: "offline", message });
    }
  }

  #nextMessage() {
    const command = this.#outbox.take();
    if (command) return command;
    const signal = [...this.#signals.values()].find(({ due }) => due);
    if (signal) signal.due = false;
    return signal?.message;
  }

  /** @param {Frame} frame */
  #receive(frame) {
    switch (frame.type) {
      case "state":
        this.#receiveState(frame);
        break;
      case "events":
        for (const event of frame.events) this.#receiveEvent(frame.stream, event);
        break;
      case "ack":
        this.#outbox.settle(frame.id, frame);
        break;
      case "error": {
        const command = frame.id ? this.#outbox.settle(frame.id, frame) : undefined;
        if (command && isMove(command)) this.#emit("refused", frame);
        if (command?.type === "say") this.#emit("unsaid", { ...frame, text: command.text });
        break;
      }
      case "presence":
        this.presence = frame;
        break;
      case "progress":
        if (!this.#confirmed) return;
        this.#confirmed = {
          ...this.#confirmed,
          progress: { ...this.state.progress, ...frame.filled },
        };
        break;
      case "field":
        if (this.#confirmed) this.#receiveField(this.#confirmed, frame);
        break;
      case "storage":
        this.storing = frame.ok;
        break;
      case "point":
      case "boards":
        this.#emit(frame.type, frame);
        break;
    }
    this.#changed();
  }

  /** A large room sends this in place of its members' events. @param {RoomState} state
   * @param {Extract<Frame, {type: "field"}>} frame */
  #receiveField(state, { type: _, ...change }) {
    this.#receiveRoom({ ...state, ...change });
  }

  /** @param {RoomState} state */
  #receiveRoom(state) {
    this.#confirmed = state;
    if (state.field) this.presence = { ...state.field, type: "presence", cursors: {} };
  }

  /** @param {RoomState} state */
  #receiveState(state) {
    this.#receiveRoom(state);
    if (!this.#awaitingState) return;
    this.#awaitingState = false;
    this.storing = true;
    this.#outbox.restore(state.room.code, state.you);
    this.#signals.delete("sync");
    this.#signals.delete("point");
    // A new socket has had none of them.
    for (const signal of this.#signals.values()) signal.due = true;
    this.connection.flush();
  }

  /** @param {number} stream @param {BoardEvent | RoomEvent} event */
  #receiveEvent(stream, event) {
    if (!this.#confirmed || this.#awaitingState) return;
    const seq = seqOf(this.#confirmed, stream);
    if (seq !== null && event.seq > seq + 1) {
      this.#awaitingState = true;
      this.signal({ type: "sync" });
      return;
    }
    const isNew = seq !== null && event.seq > seq;
    if (isNew) this.#confirmed = applyEvent(this.#confirmed, stream, event);
    if (event.id && event.seat === this.#confirmed.you) this.#outbox.settle(event.id, event);
    this.#changed();
    if (isNew) this.#emit("event", event);
  }

  /** Calls subscribers once, however many changes one frame or key press caused. */
  #changed() {
    this.#shown = null;
    if (this.#changeQueued) return;
    this.#changeQueued = true;
    queueMicrotask(() => {
      this.#changeQueued = false;
      this.#emit("change", undefined);
    });
  }

  /** @template {keyof Notices} Name @param {Name} name @param {Notices[Name]} detail */
  #emit(name, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** The error for a command that needs the server while it is unreachable. @returns {Answer} */
export function needsServer() {
  const message = gettext("That needs the server. Try again once you are connected.");
  return { type: "error", code: "offline", message };
}
