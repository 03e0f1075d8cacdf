// Who is in which team. The host has a menu by each name, which moves that player.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "../room/parts.js" */
/** @import { Member } from "../types.js" */
import { el, setAttributes, setText } from "../lib/dom.js";
import { colourOf } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { ask } from "../room/controls.js";
import { drawList } from "../room/parts.js";
import { byName, presenceOf, teamName } from "../room/summary.js";
import { withRealNames } from "./names.js";

/** @param {Session} session @param {Parts} parts those of classroom/teams.html, and `refusal` */
export function mountTeams(session, { teams: section, teamList, refusal }) {
  const people = withRealNames(session, section.dataset.names, draw);
  /** The seat whose menu keeps the focus, when its player moves to another list. */
  let moving = 0;

  function draw() {
    const { game, room, you } = session.state;
    const everyone = people().filter(({ team, seated }) => team && (seated || !game));
    const numbers = game
      ? [...new Set(everyone.map(({ team }) => team ?? 0))].sort((a, b) => a - b)
      : Array.from({ length: room.teams }, (_, index) => index + 1);
    const solving = numbers.filter(
      (number) => !game || !everyone.some(({ team, result }) => team === number && result?.place),
    );
    const mayMove = room.host === you && (!game || (room.owner === you && !session.me?.seated));
    section.hidden = game?.phase === "countdown";
    const make = () => el("li", { class: "card" }, el("h3"), el("ul"));
    const rows = numbers.map((number) => ({ seat: number }));
    drawList(teamList, rows, make, (item, { seat: number }) => {
      const members = everyone.filter(({ team }) => team === number).sort(byName);
      const mine = members.some(({ seat }) => seat === you);
      const name = teamName(number);
      setAttributes(item, { "data-colour": colourOf(number), "data-you": mine });
      setText(item.children[0], mine ? gettext("{team}, your team", { team: name }) : name);
      drawList(/** @type {HTMLElement} */ (item.children[1]), members, makeMember, (row, member) =>
        drawMember(row, member, mayMove && !member.result ? solving : []),
      );
    });
  }

  /** @param {Member} member */
  function makeMember({ seat }) {
    const menu = el("select");
    menu.addEventListener("change", async () => {
      moving = seat;
      await ask(session, { type: "move_to_team", seat, team: Number(menu.value) }, refusal);
      moving = 0;
      draw();
      /** @type {HTMLElement | null} */ (
        teamList.querySelector(`.card li[data-seat="${seat}"] select`)
      )?.focus();
    });
    return el("li", {}, el("bdi"), el("small", { class: "muted" }), menu);
  }

  /** @param {HTMLElement} row @param {Member} member @param {number[]} choices */
  function drawMember(row, { seat, name, team, ready }, choices) {
    const menu = /** @type {HTMLSelectElement} */ (row.children[2]);
    const gone = presenceOf(session, seat) === "gone";
    setText(row.children[0], name);
    setText(row.children[1], gone ? gettext("gone") : ready ? gettext("ready") : "");
    setAttributes(menu, {
      hidden: choices.length < 2,
      "aria-label": gettext("Team of {name}", { name }),
    });
    if (menu.dataset.choices !== String(choices)) {
      menu.dataset.choices = String(choices);
      menu.replaceChildren(...choices.map((value) => el("option", { value }, String(value))));
    }
    if (seat !== moving && menu.value !== String(team)) menu.value = String(team);
  }

  session.subscribe(draw);
}
