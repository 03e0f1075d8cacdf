// The room's chat.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "./parts.js" */
import { announce } from "../lib/announce.js";
import { byId, el, setText } from "../lib/dom.js";
import { colourOf } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { nameOf } from "../state/people.js";
import { show } from "./parts.js";

const MOST_UNSENT = 5; // the server refuses a longer burst of chat

/** What shows: nothing while chat is off, and nothing that a kicked member said.
 * @param {Session} session */
export function chatLines(session) {
  const { chat, room } = session.state;
  return chat.flatMap(({ seat, text }) => {
    const name = nameOf(session.state, seat);
    return room.chat && name ? [{ seat, name, text }] : [];
  });
}

/** @param {Session} session @param {Parts} panel */
export function mountChat(session, panel) {
  const { lines, say, unsaid } = panel;
  const [input] = say.querySelectorAll("input");
  const badge = byId("room-badge");
  const toEnd = () => lines.scrollTo(0, lines.scrollHeight);
  let drawn = "";

  say.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    const full = session.unsent.length >= MOST_UNSENT;
    setText(unsaid, full ? gettext("Wait until your earlier lines have been sent.") : "");
    if (full) return;
    input.value = "";
    session.send({ type: "say", text });
    toEnd();
  });

  session.on("unsaid", ({ text, message = "" }) => {
    setText(unsaid, message);
    input.value ||= text;
  });

  // Opening the room's sheet gives the list a size, which is how we learn that it is being read.
  new ResizeObserver(() => {
    toEnd();
    if (lines.offsetWidth) delete badge.dataset.unread;
  }).observe(lines);

  session.on("event", (event) => {
    if (event.type !== "said" || event.seat === session.state.you) return;
    const { seat, text } = event;
    announce(gettext("{name} says: {text}", { name: nameOf(session.state, seat), text }));
    if (!lines.offsetWidth) badge.dataset.unread = "";
  });

  session.subscribe(() => {
    const { room, you } = session.state;
    const maySpeak = session.me?.playing || room.host === you;
    let silence = maySpeak ? "" : gettext("Watchers can read the chat, but not write.");
    if (!room.chat) silence = gettext("The host has switched chat off.");
    show(panel, { silence, say: !silence });

    const said = chatLines(session);
    const { unsent } = session;
    if (drawn === JSON.stringify([said, unsent])) return;
    drawn = JSON.stringify([said, unsent]);
    const following = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 30;
    const items = said.map(({ seat, name, text }) =>
      el(
        "li",
        { "data-colour": colourOf(seat) },
        el("bdi", {}, name),
        " ",
        el("span", { dir: "auto" }, text),
      ),
    );
    const mark = gettext("(not sent yet)");
    const waiting = unsent.map((text) =>
      el("li", { class: "muted" }, el("span", { dir: "auto" }, text), " ", el("small", {}, mark)),
    );
    lines.replaceChildren(...items, ...waiting);
    if (following) toEnd();
  });
}
