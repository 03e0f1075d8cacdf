// The room around the board, in any mode that has company. The session's API is in net/session.js.
//
// room.html keeps these places for it:
//   #room-panel   beside the board on a wide screen, and otherwise in the sheet that #room-button opens
//   #room-badge   on that button
//   #room-strip   a line or two by the board on a narrow screen, while no message needs the space
//   #room-stage   shown when there is no board, and by the board once the game is over for this player

/** @import { Session } from "../net/session.js" */
import { notify } from "../game/notices.js";
import { announce } from "../lib/announce.js";
import { byId, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { nameOf } from "../state/people.js";
import { mountChat } from "./chat.js";
import { optionsForm, roleBox } from "./controls.js";
import { mountInvites } from "./invite.js";
import { addTemplate, show } from "./parts.js";
import { mountPeople } from "./people.js";
import { presenceOf } from "./summary.js";

const ARRIVALS_ANNOUNCED = 16;
const HANDOVER_SHOWN_FOR = 8000;

const isRace = "race" in byId("game").dataset;
const isPractice = "practice" in byId("stage-template").dataset;
const { mountMode } = await (isRace
  ? import("./race.js")
  : isPractice
    ? import("../classroom/practice.js")
    : import("./coop.js"));

/** @param {Session} session */
export function mountRoom(session) {
  const panel = addTemplate("panel", byId("room-panel"));
  const { open, isGuest } = mountPeople(session, panel);
  mountChat(session, panel);
  roleBox(session, panel.playing, panel.refusal);
  optionsForm(session, panel.switches, panel.refusal);
  mountMode(session, {
    isGuest,
    sections: panel.sections,
    skip: panel.skip,
    refusal: panel.refusal,
    rename: () => open(session.state.you),
    invite: () => {
      panel.invite.setAttribute("open", "");
      byId("room-button").click();
    },
  });
  mountInvites(document);
  panel.invite.toggleAttribute(
    "open",
    !isRace && !isPractice && session.state.members.length === 1,
  );
  if (isRace || isPractice) tellWhenWatched(session);

  if (session.state.room.locked && !session.me?.playing && !isHosting(session)) {
    notify(gettext("The host has locked this room, so you can only watch."));
  }

  let { host } = session.state.room;
  let wasLarge = false;
  session.subscribe(() => {
    const { room, game, members, you, field } = session.state;
    if (field && !wasLarge) import("./large.js").then((it) => it.mountLargeRoom(session, panel));
    wasLarge ||= Boolean(field);
    if (host !== room.host) setTimeout(notify(newHostNotice(session)), HANDOVER_SHOWN_FOR);
    host = room.host;
    const here = members.filter(({ seat }) => presenceOf(session, seat) !== "gone");
    setText(byId("room-badge"), String(field?.counts.present ?? here.length));
    // Before a race, the stage has the host's invitation and everyone's role.
    show(panel, { hosting: room.host === you, invite: game || room.host !== you, role: game });
    const stopped = session.connection.status === "stopped";
    for (const place of ["room-panel", "room-stage", "room-strip"]) byId(place).inert = stopped;
    if (stopped) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  });

  session.on("event", (event) => {
    if (event.type === "joined" && session.state.members.length <= ARRIVALS_ANNOUNCED) {
      announce(gettext("{name} has joined", { name: event.member.name }));
    }
  });
}

/** @param {Session} session */
function tellWhenWatched(session) {
  const { watched } = addTemplate("watched", /** @type {Element} */ (byId("title").parentElement));
  byId("title").after(watched);
  session.subscribe(() => {
    const { me, state } = session;
    const told = state.room.watched && (me?.playing || me?.seated);
    if (told && watched.hidden) announce(watched.textContent ?? "");
    watched.hidden = !told;
  });
}

/** @param {Session} session */
function isHosting({ state }) {
  return state.room.host === state.you;
}

/** @param {Session} session */
function newHostNotice(session) {
  const { state } = session;
  const { host, owner } = state.room;
  const values = { name: nameOf(state, host), owner: nameOf(state, owner) };
  if (host === owner || !values.owner) {
    return isHosting(session)
      ? gettext("You are now the host.")
      : gettext("{name} is now the host.", values);
  }
  return isHosting(session)
    ? gettext("You are now the host, until {owner} is back.", values)
    : gettext("{name} is now the host, until {owner} is back.", values);
}
