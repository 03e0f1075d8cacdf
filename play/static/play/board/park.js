// A park is drawn as a tree, wherever a height would be drawn as its number.

/** @import { Symbols } from "../rules/symbols.js" */
import { icon } from "../lib/dom.js";

const TREE =
  "M12 2a5 5 0 0 1 5 4.6 5 5 0 0 1-2.5 9.4h-1v6h-3v-6h-1A5 5 0 0 1 7 6.6 5 5 0 0 1 12 2z";

/** @param {Pick<Symbols, "park">} symbols @param {number} symbol */
export function drawn({ park }, symbol) {
  if (symbol !== park) return String(symbol);
  const tree = icon(TREE);
  tree.classList.add("park");
  return tree;
}
