// The front page's city: an example of whichever kind of puzzle is chosen there.

/** @import { Puzzle } from "../types.js" */
import { sitePath } from "../lib/paths.js";
import { geometry } from "../rules/geometry.js";
import { seen } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";
import { City } from "./city.js";

/** @param {HTMLElement} place @param {string} variant @param {string} size */
export async function showExample(place, variant, size) {
  const address = sitePath(`/example/${variant}/${size}/`);
  if (place.dataset.example === address) return;
  place.dataset.example = address;
  /** @type {Puzzle | null} */
  const solved = await fetch(address)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
  if (place.dataset.example !== address) return;
  if (!solved) {
    // No city is better than one of another kind.
    delete place.dataset.example;
    return place.replaceChildren();
  }
  const city = new City(solved, { grid: solved.givens });
  city.look(clearestClue(solved), 0);
  place.replaceChildren(city.element);
}

/** A clue at a corner, with nothing in front of its line, that sees about half of it.
 * @param {Puzzle} solved */
function clearestClue(solved) {
  const { size, givens } = solved;
  const doubt = (/** @type {number} */ slot) => {
    const line = geometry(solved).sightlines[slot].map((cell) => givens[cell]);
    return Math.abs(seen(line, symbolsOf(solved).park) - (size + 1.5) / 2);
  };
  const corners = [1, 3, 2, 0].flatMap((side) => [side * size + size - 1, side * size]);
  return corners.sort((a, b) => doubt(a) - doubt(b))[0];
}
