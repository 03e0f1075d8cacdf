// Where the city is seen from. There is no perspective, so from the street a building hides
// exactly those that the rules say it does. Lengths are in lots, from the middle of the grid: x
// runs to the right, y to the bottom of the grid, and z up.

/**
 * @typedef {object} Pose
 * @property {number} yaw in degrees: 0 is from the bottom of the grid, and 90 from its right
 * @property {number} pitch in degrees above the ground
 * @property {number} risen 0 while the picture lies exactly over the board, and then 1
 * @property {number} street 1 when standing at a clue
 */

export const LOT = 100; // in the drawing's units
export const KERB = 0.14; // of pavement around the lots
export const CLUE_GAP = 0.56; // from the lots' edge to the middle of a clue
export const LIFT = 0.8; // of the skyline, for a clue that must show over it
const CLUE_ROOM = 0.45;
const BOARD_RIM = 0.75; // as in board.css

/** @type {Pose} */
export const OVER_THE_BOARD = { yaw: 0, pitch: 90, risen: 0, street: 0 };

/** @param {number} from @param {number} to @param {number} part */
export const mix = (from, to, part) => from + (to - from) * part;

/** The pose part of the way to another, turning the short way round.
 * @param {Pose} from @param {Pose} to @param {number} part @returns {Pose} */
export function between(from, to, part) {
  const turn = to.yaw - from.yaw;
  return {
    yaw: from.yaw + (turn - 360 * Math.round(turn / 360)) * part,
    pitch: mix(from.pitch, to.pitch, part),
    risen: mix(from.risen, to.risen, part),
    street: mix(from.street, to.street, part),
  };
}

export class Camera {
  /** @param {Pose} pose */
  constructor(pose) {
    const [yaw, pitch] = [pose.yaw, pose.pitch].map((degrees) => (degrees * Math.PI) / 180);
    this.pose = pose;
    /** The way from the middle of the grid to the viewer. */
    this.toward = { x: Math.sin(yaw), y: Math.cos(yaw) };
    this.tilt = Math.sin(pitch);
    this.upright = Math.cos(pitch);
    /** From 0 to 1: high enough to see the clues of the far sides. */
    this.steep = Math.max(0, Math.min(1, (pose.pitch - 40) / 15));
  }

  /** @param {number} x @param {number} y @param {number} [z] */
  project(x, y, z = 0) {
    const { toward, tilt, upright } = this;
    const down = (x * toward.x + y * toward.y) * tilt - z * upright;
    return [(x * toward.y - y * toward.x) * LOT, down * LOT];
  }

  /** The transform that lays a flat drawing in space: where its origin and its two units go.
   * @param {number[]} origin @param {number[]} across @param {number[]} along */
  plane(origin, across, along) {
    const numbers = [across, along, origin].flatMap(([x, y, z]) => this.project(x, y, z));
    return `matrix(${numbers.map((number) => number.toFixed(2)).join(" ")})`;
  }

  /** A view box that holds the city, whatever is built in it.
   * @param {number} size @param {number} skyline the height of the tallest building */
  frame(size, skyline) {
    const { risen, street } = this.pose;
    const half = size / 2;
    const [less, more] = [this.toward.x, this.toward.y].map(Math.abs).sort((a, b) => a - b);
    const clues = (half + CLUE_GAP) * more + (half - 0.5) * less;
    const ground = Math.max(clues, (half + KERB) * (less + more) - CLUE_ROOM / 2);
    const roofs = (half - 0.2) * (less + more) * this.tilt + skyline * this.upright;
    const lifted = clues * this.tilt + skyline * this.upright * this.steep * LIFT + CLUE_ROOM;
    const [reach, top, bottom] = [
      ground + CLUE_ROOM - street * CLUE_GAP,
      Math.max(roofs, lifted),
      ground * this.tilt + CLUE_ROOM + street * 0.5,
    ].map((length) => mix(half + BOARD_RIM, length, Math.min(1, 4 * risen)));
    return [-reach, -top, 2 * reach, top + bottom].map((length) => length * LOT).join(" ");
  }
}
