// A grid as a city at night, which teaches the rule: a clue lights what it sees. The front page
// and the game both show it. Link play/city/city.css, and give `element` a size.
//
//   const city = new City(puzzle, { grid });     // `View` is in scene.js
//   city.draw({ grid, selected });               // new buildings grow
//   city.look(slot);                             // turns to a clue, or with null to the whole city

/** @import { Puzzle } from "../types.js" */
/** @import { Pose } from "./camera.js" */
/** @import { View } from "./scene.js" */
import { announce } from "../lib/announce.js";
import { el, icon, onTap, setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { geometry, range } from "../rules/geometry.js";
import { OVER_THE_BOARD } from "./camera.js";
import { Scene } from "./scene.js";
import { caption, spoken } from "./words.js";

const ICONS = {
  previous: "m14.5 6-6 6 6 6",
  next: "m9.5 6 6 6-6 6",
  eye: "M2 12s4-6 10-6 10 6 10 6-4 6-10 6-10-6-10-6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
};
const SKYLINE = { yaw: 36, pitch: 33, risen: 1, street: 0 };
const YAW_OF_SIDE = [180, 0, -90, 90];
const ASKEW = 42; // degrees off a clue's line, so that what it hides still shows
const [TURNING, RISING] = [650, 2200]; // milliseconds
const SLOP = 8; // pixels that a tap may slide

export class City {
  #puzzle;
  #view;
  #scene;
  #onLot;
  #round;
  /** @type {number | null} */
  #slot = null;
  #inStreet = false;
  #caption = el("p", { id: "city-caption" });
  #eye = control(gettext("Stand at the clue"), ICONS.eye, () => this.#stand(!this.#inStreet));

  /**
   * @param {Puzzle} puzzle @param {View} view
   * @param {(cell: number) => void} [onLot] a lot was tapped, so this city is one to build in
   */
  constructor(puzzle, view, onLot) {
    const { size, clues } = puzzle;
    const side = (/** @type {number} */ index) => range(size).map((at) => index * size + at);
    this.#puzzle = puzzle;
    this.#view = view;
    this.#onLot = onLot;
    /** The clues in the order of a walk round the block. */
    this.#round = [side(1), side(3).reverse(), side(0).reverse(), side(2)]
      .flat()
      .filter((slot) => clues[slot]);
    this.#scene = new Scene(puzzle, this.#pose());
    const picture = this.#scene.element;
    setAttributes(picture, { role: "img", "aria-label": gettext("The grid, drawn as a city") });
    this.#eye.classList.add("city-eye");
    const steps = [
      control(gettext("Previous clue"), ICONS.previous, () => this.#step(-1)),
      control(gettext("Next clue"), ICONS.next, () => this.#step(1)),
    ];
    for (const step of steps) step.hidden = !this.#round.length;
    this.element = el(
      "div",
      { class: "city", role: "group", "aria-label": gettext("City"), tabindex: -1 },
      el("div", { class: "city-picture" }, picture),
      el("div", { class: "city-bar" }, steps[0], this.#caption, steps[1]),
      this.#eye,
    );
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.#followPointer(picture);
    this.draw();
  }

  /** @param {View} [view] */
  draw(view = this.#view) {
    const [slot, { selected }] = [this.#slot, this.#view];
    this.#view = view;
    // A lot that is selected off the line could be out of sight, so the whole city comes back.
    const line = slot === null ? null : geometry(this.#puzzle).sightlines[slot];
    if (line && view.selected !== selected && !line.includes(view.selected ?? line[0])) {
      this.look(null);
      return;
    }
    this.#scene.draw(view, slot);
    const invitation = this.#onLot
      ? gettext("Tap a lot to build on it, or a clue to look along it.")
      : gettext("Drag to turn the city. Tap a clue to look along it.");
    const text = slot === null ? invitation : caption(this.#puzzle, slot, this.#line(slot));
    setText(this.#caption, text);
    setAttributes(this.#eye, { hidden: slot === null, "aria-pressed": String(this.#inStreet) });
  }

  /** Starts flat, exactly over the board, and rises from it. */
  rise() {
    this.element.classList.add("rising");
    this.#scene.rebuild(RISING);
    this.#scene.fly(OVER_THE_BOARD, 0);
    this.#scene.fly(this.#pose(), RISING);
  }

  /** @param {number | null} slot @param {number} [duration] */
  look(slot, duration = TURNING) {
    this.#slot = slot;
    this.#inStreet &&= slot !== null;
    this.draw();
    this.#scene.fly(this.#pose(), duration);
  }

  /** @returns {Pose} */
  #pose() {
    const { size } = this.#puzzle;
    // A city to build in is seen from high up, so that every lot shows.
    const whole = this.#onLot ? { ...SKYLINE, yaw: 10, pitch: 50 + 2.5 * size } : SKYLINE;
    if (this.#slot === null) return whole;
    const side = Math.floor(this.#slot / size);
    const yaw = YAW_OF_SIDE[side];
    // So low that the whole length of a line lifts its far end by less than a floor.
    if (this.#inStreet)
      return { yaw, pitch: (25 * this.#scene.storey) / size, risen: 1, street: 1 };
    // Lean towards the nearer end of the side, where fewer buildings are in the way.
    const isLate = this.#slot % size >= size / 2;
    const runsRight = side === 1 || side === 2;
    return { ...SKYLINE, yaw: yaw + (isLate === runsRight ? ASKEW : -ASKEW) };
  }

  /** @param {number} slot */
  #line(slot) {
    return geometry(this.#puzzle).sightlines[slot].map((cell) => this.#view.grid[cell]);
  }

  /** Looks, because the viewer asked to. @param {number | null} slot */
  #choose(slot) {
    this.look(slot);
    if (slot === null) announce(gettext("The whole city."));
    else announce(spoken(this.#puzzle, slot, this.#line(slot)));
  }

  /** The whole city comes between the last clue and the first. @param {number} by */
  #step(by) {
    const stops = [...this.#round, null];
    this.#choose(stops.at((stops.indexOf(this.#slot) + by) % stops.length) ?? null);
  }

  /** @param {boolean} inStreet */
  #stand(inStreet) {
    if (this.#slot === null) return;
    this.#inStreet = inStreet;
    this.look(this.#slot);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      ArrowDown: () => this.#stand(true),
      ArrowUp: () => this.#stand(false),
      Escape: () => this.#choose(null),
    };
    const action = keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    // The eye goes away with the clue, and must not take the focus with it.
    if (this.#eye.hidden && event.target === this.#eye) this.element.focus();
  }

  /** A drag turns the city, and a press that stays put is a tap. @param {SVGElement} picture */
  #followPointer(picture) {
    /** @type {{down: PointerEvent, on: Element | null, pose: Pose | null} | null} */
    let held = null;
    picture.addEventListener("pointerdown", (down) => {
      if (!down.isPrimary || down.button) return;
      const on = /** @type {Element} */ (down.target).closest("[data-slot], [data-lot]");
      held = { down, on, pose: null };
      picture.setPointerCapture(down.pointerId);
    });
    picture.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      if (held?.down.pointerId !== pointerId) return;
      const [right, down] = [clientX - held.down.clientX, clientY - held.down.clientY];
      if (!held.pose && Math.hypot(right, down) < SLOP) return;
      held.pose ??= this.#scene.pose;
      if (this.#inStreet) this.#stand(false);
      const degrees = 200 / picture.clientWidth;
      const pitch = Math.max(14, Math.min(75, held.pose.pitch + (down * degrees) / 2));
      this.#scene.fly({ ...SKYLINE, yaw: held.pose.yaw - right * degrees, pitch }, 0);
    });
    picture.addEventListener("pointerup", ({ pointerId }) => {
      if (held?.down.pointerId === pointerId && !held.pose) this.#tap(held.on);
    });
    picture.addEventListener("lostpointercapture", () => {
      held = null;
    });
    // A press would take the focus from the cell that the tap gives it to.
    picture.addEventListener("mousedown", (event) => this.#onLot && event.preventDefault());
  }

  /** @param {Element | null} on */
  #tap(on) {
    const [slot, lot] = ["data-slot", "data-lot"].map((name) => on?.getAttribute(name));
    if (slot && Number(slot) === this.#slot) this.#stand(!this.#inStreet);
    else if (slot) this.#choose(Number(slot));
    else if (lot && this.#onLot) this.#onLot(Number(lot));
    else if (!lot) this.#choose(null);
  }
}

/** @param {string} label @param {string} path its icon @param {() => void} action */
function control(label, path, action) {
  const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label };
  const element = el("button", attributes, icon(path));
  onTap(element, action);
  return element;
}
