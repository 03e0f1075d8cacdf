// What only a large room needs, since the server lists just a few of its members.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "./parts.js" */
import { byId } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { show } from "./parts.js";

const TYPING_PAUSE = 300;
const MOST_FOUND = 20;

/** @param {Session} session @param {Parts} panel */
export function mountLargeRoom(session, panel) {
  const input = /** @type {HTMLInputElement} */ (panel.sought);
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => session.signal({ type: "find", name: input.value }), TYPING_PAUSE);
  });

  let lastLine = session.state.chat.at(-1)?.at;
  session.subscribe(() => {
    const { field, chat } = session.state;
    show(panel, { find: field, found: field ? foundText(field.sought, field.found.length) : "" });
    // Lines come several at a time, too many to read aloud.
    const isNew = field && chat.at(-1)?.at !== lastLine;
    if (isNew && !panel.lines.offsetWidth) byId("room-badge").dataset.unread = "";
    lastLine = chat.at(-1)?.at;
  });
}

/** @param {string} sought @param {number} count */
function foundText(sought, count) {
  if (!sought) return gettext("Only a few are listed. Type a name to find anyone else.");
  if (!count) return gettext("Nobody here has that name.");
  if (count === MOST_FOUND) return gettext("The first {count} are listed.", { count });
  return ngettext("{count} found", "{count} found", count);
}
