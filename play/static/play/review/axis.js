// Where each time falls on the scrubber. A long break is drawn short, because otherwise it would
// fill the whole scrubber of a game that was left overnight.

const BREAK = 10 * 60_000; // as in play/review/timeline.py
const FOLDED = 10_000;

export class Axis {
  /** The axis is linear between these. @type {[time: number, position: number][]} */
  #knots = [[0, 0]];

  /** @param {number[]} times of every move shown, in order @param {number} duration */
  constructor(times, duration) {
    let [last, saved] = [0, 0];
    for (const time of [...times, duration]) {
      if (time - last >= BREAK) {
        this.#knots.push([last, last - saved]);
        saved += time - last - FOLDED;
        this.#knots.push([time, time - saved]);
      }
      last = time;
    }
    this.duration = duration;
    this.length = duration - saved;
    this.#knots.push([duration, this.length]);
  }

  /** @param {number} time */
  positionOf(time) {
    return this.#map(time, 0, 1);
  }

  /** @param {number} position */
  timeAt(position) {
    return this.#map(position, 1, 0);
  }

  /** @param {number} value @param {number} from @param {number} to */
  #map(value, from, to) {
    const index = this.#knots.findIndex((knot) => knot[from] > value);
    if (index < 1) return index ? this.#knots[this.#knots.length - 1][to] : 0;
    const [low, high] = [this.#knots[index - 1], this.#knots[index]];
    return low[to] + ((value - low[from]) * (high[to] - low[to])) / (high[from] - low[from]);
  }
}
