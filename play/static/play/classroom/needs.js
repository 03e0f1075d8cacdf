// What a class needs, summed up from the live view's boards. It uses no DOM.

/** @import { Pupil, WatchedBoard } from "../types.js" */

/**
 * @typedef {object} Need
 * @property {string | null} technique null for those who hold a wrong height
 * @property {Pupil[]} pupils
 * @property {number} stream the board that shows it best
 */

/**
 * Those who hold a wrong height come first, then each technique in the ladder's order. The order
 * does not follow the counts, so that a button stays where the host is about to tap.
 * @param {WatchedBoard[]} boards @param {string[]} ladder @param {(pupil: Pupil) => boolean} counts
 * @returns {Need[]}
 */
export function needsOf(boards, ladder, counts) {
  const solving = boards.flatMap((board) =>
    board.pupils.filter(counts).map((pupil) => ({ pupil, board })),
  );
  // Whoever has been held up for longest is first, and theirs is the board to show.
  const last = Number.MAX_SAFE_INTEGER;
  solving.sort((a, b) => (a.pupil.since ?? last) - (b.pupil.since ?? last));
  return [null, ...ladder].flatMap((technique) => {
    const found = solving.filter(({ pupil, board }) =>
      technique ? board.technique === technique : pupil.status === "wrong",
    );
    if (!found.length) return [];
    return { technique, pupils: found.map(({ pupil }) => pupil), stream: found[0].board.stream };
  });
}
