// Who is in a room, by names that tell them apart.

/** @import { Member, RoomState } from "../types.js" */

/** @type {WeakMap<Member[], Member[]>} */
const known = new WeakMap();

/**
 * The members who have not been kicked. A name that an earlier member has gets the seat number,
 * so that a class can tell them apart, and nobody can pass for the host.
 * @param {RoomState} state
 */
export function peopleOf({ members }) {
  let people = known.get(members);
  if (people) return people;
  const taken = new Set();
  people = members
    .filter(({ kicked }) => !kicked)
    .map((member) => {
      let { name } = member;
      while (taken.has(name)) name += ` #${member.seat}`;
      taken.add(name);
      return { ...member, name };
    });
  known.set(members, people);
  return people;
}

/** @param {RoomState} state @param {number} seat */
export const nameOf = (state, seat) => peopleOf(state).find((one) => one.seat === seat)?.name ?? "";
