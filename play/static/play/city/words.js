// What a clue sees, in words.

/** @import { Puzzle } from "../types.js" */
import { gettext, interpolate, joined, listed, ngettext } from "../lib/i18n.js";
import { geometry } from "../rules/geometry.js";
import { readings, visible } from "../rules/rules.js";
import { symbolsOf } from "../rules/symbols.js";

/** @param {Puzzle} puzzle @param {number} slot @param {number[]} line nearest first */
export function caption(puzzle, slot, line) {
  const { park } = symbolsOf(puzzle);
  const [wanted, read, full] = [puzzle.clues[slot], readings(puzzle, line), line.every(Boolean)];
  const lit = visible(line, park);
  const seen = line.filter((_, depth) => lit[depth]);
  const met = full && read.includes(wanted) && whyMet(puzzle.rules?.clue, wanted, seen);
  const progress = full ? puzzle.rules?.progress_when_full : puzzle.rules?.progress;
  const text = met || interpolate(progress ?? "", { ...Object(read), wanted });
  return line.includes(park) ? joined([text, gettext("A park is never seen.")]) : text;
}

/** A kind of clue that is not named here is told in the server's words.
 * @param {string | undefined} kind @param {number} wanted @param {number[]} seen */
function whyMet(kind, wanted, seen) {
  const count = seen.length;
  if (kind === "count") {
    return ngettext(
      "This clue sees {count} building: the tallest hides all the rest.",
      "This clue sees {count} buildings: taller ones hide shorter ones.",
      count,
    );
  }
  if (kind === "sum") {
    return count === 1
      ? gettext("This clue sees only the {wanted}, so that is its sum.", { wanted })
      : gettext("This clue adds up what it sees: {heights} = {wanted}.", {
          heights: seen.join(" + "),
          wanted,
        });
  }
  if (kind !== "mixed") return "";
  if (count !== wanted)
    return gettext("This {wanted} is the height of the first building, not a count.", { wanted });
  return seen[0] === wanted
    ? gettext("This {wanted} is both the count and the first building’s height.", { wanted })
    : gettext("This {wanted} counts the buildings that it sees. It is not the first height.", {
        wanted,
      });
}

/** The caption, after all that the picture shows.
 * @param {Puzzle} puzzle @param {number} slot @param {number[]} line */
export function spoken(puzzle, slot, line) {
  const { park } = symbolsOf(puzzle);
  const lit = visible(line, park);
  const lots = line.map((height, depth) => {
    if (height === park) return gettext("park");
    if (!height) return gettext("empty");
    return lit[depth]
      ? gettext("{height} seen", { height })
      : gettext("{height} hidden", { height });
  });
  const values = { clue: geometry(puzzle).clueName(slot), lots: listed(lots) };
  return joined([gettext("From {clue}: {lots}.", values), caption(puzzle, slot, line)]);
}
