// In a group's room, the group's owners see each pupil's real name. No socket ever carries one.

/** @import { Session } from "../net/session.js" */
import { peopleOf } from "../state/people.js";

const RETRY_AFTER = 5000;

/**
 * Gives a function that lists the room's people by the best names that this visitor may know.
 * @param {Session} session @param {string | undefined} address of the names, if there may be any
 * @param {() => void} redraw is called when more have come
 */
export function withRealNames(session, address, redraw) {
  /** @type {Record<number, string>} */
  let names = {};
  let [askedFor, asking] = [0, false];

  /** @param {string} from */
  async function ask(from) {
    [askedFor, asking] = [session.state.members.length, true];
    try {
      const response = await fetch(from);
      if (response.status >= 500) throw new Error(response.statusText);
      if (response.ok) names = await response.json();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      askedFor = 0;
    }
    asking = false;
    redraw();
  }

  return () => {
    const { members, room, you } = session.state;
    if (address && room.owner === you && !asking && askedFor < members.length) ask(address);
    return peopleOf(session.state).map((one) => ({ ...one, name: names[one.seat] ?? one.name }));
  };
}
