// What the practice room, the projector and the live view all say.

/** @import { RoomState } from "../types.js" */
import { byId } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { peopleOf } from "../state/people.js";

/** @param {RoomState} state */
export function solvedSoFar(state) {
  const seated = peopleOf(state).filter((member) => member.seated);
  const solved = seated.filter(({ result }) => typeof result?.time === "number").length;
  return ngettext("{count} of {all} has solved it", "{count} of {all} have solved it", solved, {
    all: seated.length,
  });
}

/** The page's `{% technique_titles %}`, easiest first. @returns {Record<string, string>} */
export function techniqueTitles() {
  return JSON.parse(byId("technique-titles").textContent ?? "");
}
