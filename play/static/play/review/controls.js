// The replay's clock, and the buttons, scrubber and keys that move it.

/** @import { Axis } from "./axis.js" */
import { byId, setAttributes, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";

const STRIDE = 10_000;

export class Controls {
  time = 0;
  #axis;
  #stops;
  #onTime;
  #frame = 0;
  #element = byId("transport");
  #scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  #speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  /**
   * @param {Axis} axis @param {number[]} stops the times of the moves to step by
   * @param {(time: number, stepped: boolean) => void} onTime
   */
  constructor(axis, stops, onTime) {
    this.#axis = axis;
    this.#stops = stops;
    this.#onTime = onTime;
    this.#scrub.max = String(axis.length);
    this.#scrub.addEventListener("input", () => this.#go(axis.timeAt(this.#scrub.valueAsNumber)));
    byId("play").addEventListener("click", () => this.#toggle());
    byId("back").addEventListener("click", () => this.#step(-1));
    byId("forward").addEventListener("click", () => this.#step(1));
    document.addEventListener("keydown", (event) => this.#handleKey(event));
  }

  /** Stops at a time. @param {number} time */
  seek(time, stepped = false) {
    this.#setPlaying(false);
    this.#go(time, stepped);
  }

  focus() {
    this.#scrub.focus({ preventScroll: true });
  }

  /** @param {number} time */
  #go(time, stepped = false) {
    const { duration } = this.#axis;
    this.time = Math.max(0, Math.min(duration, time));
    const values = { time: formatTime(this.time), duration: formatTime(duration) };
    this.#scrub.value = String(this.#axis.positionOf(this.time));
    setText(byId("now"), `${values.time} / ${values.duration}`);
    // This is not updated during play, because a screen reader would read out every second.
    if (!this.#frame) this.#scrub.ariaValueText = gettext("{time} of {duration}", values);
    this.#onTime(this.time, stepped);
  }

  /** @param {number} by */
  #step(by) {
    const next = this.#stops.find((stop) => stop > this.time) ?? this.#axis.duration;
    const previous = this.#stops.findLast((stop) => stop < this.time) ?? 0;
    this.seek(by > 0 ? next : previous, true);
  }

  #toggle() {
    if (this.#frame) return this.seek(this.time);
    if (this.time >= this.#axis.duration) this.#go(0);
    this.#setPlaying(true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#element.toggleAttribute("data-playing", playing);
    setAttributes(byId("play"), {
      "aria-label": playing ? gettext("Pause") : gettext("Play the replay"),
    });
    let last = performance.now();
    const tick = (/** @type {number} */ now) => {
      // A hidden tab gets no frames, and should not jump ahead when it is back.
      const passed = Math.max(0, Math.min(now - last, 1000)) * Number(this.#speed.value);
      const time = this.#axis.timeAt(this.#axis.positionOf(this.time) + passed);
      last = now;
      if (time >= this.#axis.duration) return this.seek(time);
      this.#frame = requestAnimationFrame(tick);
      this.#go(time);
    };
    if (playing) this.#frame = requestAnimationFrame(tick);
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const index = this.#speed.selectedIndex + by;
    if (index in this.#speed.options) this.#speed.selectedIndex = index;
  }

  /** Letters and signs work only on the controls, where speech input cannot set them off.
   * @param {KeyboardEvent} event */
  #handleKey(event) {
    const { key, target, shiftKey } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target === this.#speed) return;
    const inside = this.#element.contains(target);
    if (!inside && target.closest("input, select")) return;
    const move = (/** @type {number} */ by) =>
      shiftKey ? this.seek(this.time + by * STRIDE) : this.#step(by);
    /** @type {Record<string, (() => void) | false | undefined>} */
    const actions = {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowDown: target === this.#scrub && (() => move(-1)),
      ArrowUp: target === this.#scrub && (() => move(1)),
      " ": target === this.#scrub && (() => this.#toggle()),
      Home: inside && (() => this.seek(0)),
      End: inside && (() => this.seek(this.#axis.duration)),
      "+": inside && (() => this.#changeSpeed(1)),
      "-": inside && (() => this.#changeSpeed(-1)),
    };
    const action = actions[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
