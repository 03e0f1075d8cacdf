// What a sprint adds to the page of its room: the countdown, the score, and the end.

/** @import { Session } from "../net/session.js" */
import { notify, sendOrNotify } from "../game/notices.js";
import { announce } from "../lib/announce.js";
import { button, byId, el, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

/** @param {Session} session */
export function mountSprint(session) {
  const score = el("span", { id: "sprint-score", class: "badge accent" });
  byId("clock").before(score);
  const stop = stopButton(session);
  byId("reset").after(stop);
  let { solved: shown } = session.state.room;
  let nextSecond = 0;

  function drawCountdown() {
    const { game } = session.state;
    clearTimeout(nextSecond);
    byId("sprint-ready").hidden = game?.phase !== "countdown";
    if (game?.phase !== "countdown") return;
    const left = Math.max(1, game.starts_at - session.now());
    setText(byId("sprint-countdown"), String(Math.ceil(left / 1000)));
    nextSecond = setTimeout(drawCountdown, Math.max(50, left % 1000));
  }

  session.subscribe(() => {
    const { room, game } = session.state;
    const over = game?.phase === "over";
    setText(score, ngettext("{count} solved", "{count} solved", room.solved));
    if (room.solved > shown && !over) celebrate(score);
    shown = room.solved;
    stop.hidden = !session.canMove;
    drawCountdown();
    setText(byId("sprint-verdict"), over ? verdict(game.ending, room.solved) : "");
    if (over && byId("sprint-over").hidden) listReviews(room.code, room.solved);
    byId("sprint-over").hidden = !over;
  });
}

/** @param {Session} session */
function stopButton(session) {
  const run = () => sendOrNotify(session, { type: "stop" });
  const stop = button(gettext("End the sprint"), () => {
    stop.closest("dialog")?.close();
    notify(gettext("What you have solved so far still counts."), { label: gettext("End it"), run });
  });
  return stop;
}

/** The solved grid has already gone, so the score is the only sign of it.
 * @param {HTMLElement} score */
function celebrate(score) {
  announce(`${score.textContent}. ${byId("title").textContent}`);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    score.animate({ scale: [1, 1.5, 1] }, 450);
  }
}

/** @param {string | null} ending @param {number} solved */
function verdict(ending, solved) {
  const why = ending === "time_up" ? gettext("Time is up.") : gettext("The sprint is over.");
  const count = ngettext("You solved {count} puzzle.", "You solved {count} puzzles.", solved);
  return `${why}\n${count}`;
}

/** @param {string} code @param {number} solved */
function listReviews(code, solved) {
  const links = Array.from({ length: solved }, (_, index) =>
    el(
      "a",
      { class: "button small", href: sitePath(`/g/${code}/${index + 1}/`) },
      String(index + 1),
    ),
  );
  byId("sprint-reviews").hidden = !solved;
  byId("sprint-reviews").lastElementChild?.replaceChildren(...links);
}
