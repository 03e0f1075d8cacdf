// Shows whether the page is connected and its moves are saved, or why it has stopped for good.

/** @import { Session } from "../net/session.js" */
import { announce } from "../lib/announce.js";
import { byId, setText } from "../lib/dom.js";
import { gettext, joined, ngettext } from "../lib/i18n.js";

const NO_SESSION = 4401;
const TOO_MANY_SOCKETS = 4409;

/** @param {Session} session */
export function mountLink(session) {
  const [link, stopped, retry] = [byId("link"), byId("stopped"), byId("stopped-retry")];
  retry.addEventListener("click", () => {
    if (session.connection.reason?.close === NO_SESSION) location.reload();
    else session.connection.open();
  });

  session.subscribe(() => {
    const { status, reason } = session.connection;
    const state = status === "online" && !session.storing ? "delayed" : status;
    const text = describe(state, session.waiting);
    const before = link.dataset.state;
    if (before !== state && before !== "connecting" && state !== "connecting") announce(text);
    link.dataset.state = state;
    link.dataset.waiting = String(session.waiting);
    setText(link, text);

    stopped.hidden = !reason;
    if (!reason) return;
    retry.hidden = ![NO_SESSION, TOO_MANY_SOCKETS].includes(reason.close);
    const why = reason.message || gettext("The server closed this room to you.");
    const { waiting } = session;
    const unsaved = ngettext("{count} move is not saved.", "{count} moves are not saved.", waiting);
    setText(byId("stopped-reason"), waiting ? joined([why, unsaved]) : why);
  });
}

/** @param {string} state @param {number} waiting */
function describe(state, waiting) {
  if (state === "online") return gettext("Connected");
  if (state === "connecting") return gettext("Connecting…");
  if (state === "stopped") return gettext("Disconnected");
  if (state === "delayed") return gettext("Saving is delayed");
  if (!waiting) return gettext("Reconnecting…");
  return ngettext("Offline, {count} move to send", "Offline, {count} moves to send", waiting);
}
