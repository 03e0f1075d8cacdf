// Who is in the room, and the dialog in which a name is changed or the host acts on a member.

/** @import { Session } from "../net/session.js" */
/** @import { Member, Message } from "../types.js" */
/** @import { Parts } from "./parts.js" */
import { button, el, setAttributes, setText } from "../lib/dom.js";
import { colourOf, initials } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { nameOf, peopleOf } from "../state/people.js";
import { ask } from "./controls.js";
import { addTemplate, confirmed, drawList, partsOf, show } from "./parts.js";
import { byName, presenceOf, teamName } from "./summary.js";

/** @param {Session} session @param {Parts} panel */
export function mountPeople(session, panel) {
  const { open, isGuest } = memberDialog(session);

  /** @param {Member} member */
  function make({ seat }) {
    const holder = el("ul");
    addTemplate("person", holder).manage.addEventListener("click", () => open(seat));
    return holder.children[0];
  }

  /** @param {HTMLElement} item @param {Member} member */
  function draw(item, { seat, name, playing, seated, team }) {
    const { you, room, game } = session.state;
    const parts = partsOf(item);
    const presence = presenceOf(session, seat);
    const racing = room.rules.race && game && game.phase !== "over";
    const about = [
      seat === you && gettext("you"),
      seat === room.host && gettext("host"),
      team && teamName(team),
      !(racing ? seated : playing) && gettext("watching"),
      { here: gettext("here"), away: gettext("away"), gone: gettext("gone") }[presence],
    ];
    setAttributes(item, { "data-colour": colourOf(seat), "data-presence": presence });
    const label = seat === you ? gettext("Change my name") : gettext("Manage {name}", { name });
    setAttributes(parts.manage, { "aria-label": label, title: label });
    show(parts, {
      name,
      initials: initials(name),
      about: about.filter(Boolean).join(" · "),
      manage: seat === you ? isGuest && !room.generated_names : room.host === you,
    });
  }

  /** @param {Member} member */
  function makeRemoved({ seat }) {
    const readmit = () => ask(session, { type: "readmit", seat }, panel.refusal);
    return el(
      "li",
      { class: "row spread" },
      el("bdi"),
      button(gettext("Let back in"), readmit, "small"),
    );
  }

  /** @type {unknown[]} */
  let drawn = [];
  session.subscribe(() => {
    const { members, room, game, you, field } = session.state;
    const sources = [members, room, game, session.presence];
    if (sources.every((source, index) => source === drawn[index])) return;
    drawn = sources;
    const order = (/** @type {Member} */ { seat, playing }) => (seat === you ? 0 : playing ? 1 : 2);
    const people = peopleOf(session.state)
      .filter(({ seat }) => !field?.sought || field.found.includes(seat))
      .sort((a, b) => order(a) - order(b) || byName(a, b));
    drawList(panel.people, people, make, draw);
    setText(panel.headcount, String(field?.counts.members ?? people.length));
    const removed = members.filter(({ kicked }) => kicked && room.host === you);
    drawList(panel.removed, removed, makeRemoved, (item, { name }) =>
      setText(item.children[0], name),
    );
    show(panel, { kicked: removed.length });
  });
  return { open, isGuest };
}

/** @param {Session} session */
function memberDialog(session) {
  const parts = addTemplate("member", document.body);
  const dialog = /** @type {HTMLDialogElement} */ (parts.dialog);
  const [heading, closer] = dialog.querySelectorAll(".dialog-head > *");
  const [input] = dialog.querySelectorAll("input");
  let seat = 0;

  /** @param {Message} command */
  async function act(command) {
    const { code } = await ask(session, command, parts.refusal);
    if (!code) dialog.close();
    if (code === "not_allowed") setText(parts.refusal, gettext("The host chose your name here."));
  }

  closer.addEventListener("click", () => dialog.close());
  parts.rename.addEventListener("submit", (event) => {
    event.preventDefault();
    act({ type: "rename", name: input.value, seat });
  });
  parts.promote.addEventListener("click", () => act({ type: "pass_host", seat }));
  parts.kick.addEventListener("click", async () => {
    const name = nameOf(session.state, seat);
    const question = gettext("Kick {name} out of this room?", { name });
    if (await confirmed(question, gettext("Yes, kick"))) act({ type: "kick", seat });
  });

  /** @param {number} chosen */
  function open(chosen) {
    seat = chosen;
    const mine = seat === session.state.you;
    input.value = session.member(seat)?.name ?? "";
    setText(heading, mine ? gettext("Your name") : nameOf(session.state, seat));
    setText(parts.refusal, "");
    const { maker, owner, generated_names } = session.state.room;
    show(parts, {
      powers: !mine,
      rename: !generated_names && (mine || seat !== maker),
      kick: ![maker, owner].includes(seat),
    });
    dialog.showModal();
    input.select();
  }
  return { open, isGuest: "guest" in dialog.dataset };
}
