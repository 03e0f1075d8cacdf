// One notice over the page, for messages that must show whether or not there is a board.

/** @import { Session } from "../net/session.js" */
/** @import { Message } from "../types.js" */
import { announce } from "../lib/announce.js";
import { button, el } from "../lib/dom.js";
import { gettext, joined, ngettext } from "../lib/i18n.js";

const notice = el("div", { id: "notice", class: "card row", hidden: true });
document.body.append(notice);

/**
 * @param {string} text @param {{label: string, run: () => void}} [action]
 * @returns {() => void} takes the notice away, unless another has replaced it
 */
export function notify(text, action) {
  const sentence = el("p", {}, text);
  const close = () => {
    if (sentence.isConnected) notice.hidden = true;
  };
  notice.replaceChildren(sentence);
  if (action) {
    const confirm = button(action.label, action.run, "small primary");
    confirm.addEventListener("click", close);
    notice.append(confirm);
  }
  notice.append(button(action ? gettext("Cancel") : gettext("OK"), close, "small"));
  notice.hidden = false;
  announce(text);
  if (action) notice.querySelector("button")?.focus();
  return close;
}

/** Sends a command whose button has no place of its own for a refusal.
 * @param {Session} session @param {Message} command */
export async function sendOrNotify(session, command) {
  const { code, message = "" } = await session.send(command);
  if (!code) return;
  const close = notify(message);
  if (code === "offline") session.whenReachable().then(close);
}

/** The page promised to save these moves, so it says when it could not. @param {Session} session */
export function reportLateMoves(session) {
  let count = 0;
  session.on("refused", ({ ended, message = "" }) => {
    if (!ended) return;
    count++;
    if (session.waiting) return; // one notice for the whole queue
    const late = ngettext("{count} move came too late.", "{count} moves came too late.", count);
    notify(joined([late, message]));
    count = 0;
  });
}
