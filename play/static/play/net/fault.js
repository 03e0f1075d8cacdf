// Asks the server why no websocket opens, and shows the answer if its set-up is to blame.

/** @import { Session } from "./session.js" */
import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";
import { load } from "../lib/storage.js";
import { BLOCKED } from "./dial.js";

/** @param {Session} session */
export async function showFault(session) {
  const isOnline = () => session.connection.status === "online";
  const isMended = () => isOnline() && !load(BLOCKED);
  const response = await fetch(sitePath("/ws/fault/"), { method: "POST" });
  if (response.status !== 200 || isMended()) return;
  const cause = await response.text();
  const plea = gettext("This site is not set up correctly. Please show this to whoever runs it.");
  const summary = el("summary", {}, gettext("This game uses a slower connection"));
  // While play goes on over plain HTTP, the cause is folded away.
  const notice = isOnline()
    ? el("details", { class: "notice small" }, summary, cause)
    : el("p", { class: "notice error", role: "alert" }, `${plea} ${cause}`);
  notice.style.margin = isOnline() ? "0.25rem" : "1rem";
  document.querySelector("main")?.before(notice);
  session.subscribe(() => isMended() && notice.remove());
}
