import { sitePath } from "../lib/paths.js";
import { BLOCKED, Dialled } from "./dial.js";
import { Session } from "./session.js";

/** @param {string} code a room's */
export function sessionIn(code, query = "") {
  const address = location.origin.replace("http", "ws") + sitePath(`/ws/v1/g/${code}/`);
  return new Session(address + query, Dialled);
}

/**
 * A session for this page, which follows the device as it sleeps, wakes and changes network.
 * @param {string} code the room's @param {{watch?: boolean}} [options]
 */
export function openSession(code, { watch = false } = {}) {
  const session = sessionIn(code, watch ? "?watch=1" : "");
  const explain = () => import("./fault.js").then((fault) => fault.showFault(session));
  addEventListener(BLOCKED, () => explain().catch(() => {}), { once: true });
  let isFirstTry = true;
  session.subscribe(() => {
    const { status } = session.connection;
    if (isFirstTry && status === "offline") explain().catch(() => {});
    isFirstTry &&= status === "connecting";
  });
  const sayAway = () => session.signal({ type: "away", on: document.hidden });
  if (document.hidden) sayAway();
  document.addEventListener("visibilitychange", () => {
    sayAway();
    if (!document.hidden) session.connection.probe();
  });
  for (const change of ["online", "offline", "pageshow"]) {
    addEventListener(change, () => session.connection.probe());
  }
  addEventListener("beforeunload", (event) => {
    if (session.atRisk) event.preventDefault();
  });
  return session;
}
