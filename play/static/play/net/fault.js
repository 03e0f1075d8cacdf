// Asks the server why a socket has never opened, and shows the answer if its set-up is to blame.

/** @import { Session } from "./session.js" */
import { el } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

/** @param {Session} session */
export async function showFault(session) {
  const response = await fetch(sitePath("/ws/fault/"), { method: "POST" });
  if (response.status !== 200 || session.connection.status === "online") return;
  const plea = gettext("This site is not set up correctly. Please show this to whoever runs it.");
  const text = `${plea} ${await response.text()}`;
  const notice = el("p", { class: "notice error", role: "alert" }, text);
  notice.style.margin = "1rem";
  document.querySelector("main")?.before(notice);
  session.subscribe(() => session.connection.status === "online" && notice.remove());
}
