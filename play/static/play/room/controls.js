// Buttons, boxes and forms that send the room's commands, and say why if one is refused.

/** @import { Session } from "../net/session.js" */
/** @import { Message, Room } from "../types.js" */
import { setAttributes, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { offerShelves } from "../lib/shelves.js";
import { confirmed } from "./parts.js";

const RETRY_AFTER = 1500;
const TRIES = 200;
const SLOW_ANSWER = 1000;
const DOUBLE_CLICK = 600;

/** @type {HTMLElement[]} */
const dealButtons = [];

/** @param {Session} session @param {Message} command @param {HTMLElement} refusal */
export async function ask(session, command, refusal) {
  const slow = setTimeout(() => setText(refusal, gettext("Waiting for the server…")), SLOW_ANSWER);
  const answer = await session.send(command);
  clearTimeout(slow);
  setText(refusal, answer.message ?? "");
  if (answer.code) refusal.scrollIntoView({ block: "nearest" });
  if (answer.code === "offline") session.whenReachable().then(() => setText(refusal, ""));
  return answer;
}

/**
 * A button that moves the room on to its next game or lobby. It retries while the shelf is empty.
 * All such buttons stay disabled briefly afterwards: another may appear under a double click.
 * @param {Session} session @param {HTMLElement} button @param {"start" | "again"} type
 * @param {HTMLElement} refusal
 */
export function dealButton(session, button, type, refusal) {
  const disableAll = (/** @type {boolean} */ on) => {
    for (const each of dealButtons) setAttributes(each, { "aria-disabled": on && "true" });
  };
  dealButtons.push(button);
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled")) return;
    disableAll(true);
    for (let tries = 0; tries < TRIES && !button.hidden; tries++) {
      if ((await ask(session, { type }, refusal)).code !== "no_puzzle") break;
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
    if (button.hidden) setText(refusal, "");
    setTimeout(() => disableAll(false), DOUBLE_CLICK);
  });
}

/** Ends the game for everyone, once the host has confirmed it.
 * @param {Session} session @param {HTMLElement} button @param {HTMLElement} refusal */
export function stopButton(session, button, refusal) {
  button.addEventListener("click", async () => {
    const { room, game } = session.state;
    const { race, practice } = room.rules;
    const question = race
      ? gettext("End the race for everyone?")
      : gettext("End the practice for everyone?");
    const sure = await (race || practice
      ? confirmed(question, gettext("Yes, end it"))
      : confirmed(gettext("Skip this puzzle for everyone?"), gettext("Yes, skip it")));
    if (sure && session.state.game?.number === game?.number)
      ask(session, { type: "stop" }, refusal);
  });
}

/** A box for playing or watching.
 * @param {Session} session @param {HTMLElement | undefined} element @param {HTMLElement} refusal */
export function roleBox(session, element, refusal) {
  if (!(element instanceof HTMLInputElement)) return;
  let asking = 0;
  const draw = () => {
    if (!asking) element.checked = Boolean(session.me?.playing);
  };
  element.addEventListener("change", async () => {
    asking++;
    await ask(session, { type: "role", playing: element.checked }, refusal);
    asking--;
    draw();
  });
  session.subscribe(draw);
}

/**
 * A form whose controls are named after the room's options. Each change is sent at once.
 * @param {Session} session @param {HTMLElement | undefined} form @param {HTMLElement} refusal
 */
export function optionsForm(session, form, refusal) {
  if (!(form instanceof HTMLFormElement)) return;
  const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  /** @type {Room | null} */
  let drawn = null;
  let asking = 0;
  /** A number is sent only when its field is left, and until then must not be drawn over.
   * @type {EventTarget | null} */
  let typedIn = null;

  const draw = () => {
    if (asking || drawn === session.state.room) return;
    drawn = session.state.room;
    for (const control of controls.filter((each) => each !== typedIn)) {
      const value = drawn[/** @type {keyof Room} */ (control.name)];
      if (typeof value === "boolean") control.checked = value;
      else control.value = String(value);
    }
    offerShelves(form);
  };

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    typedIn = target;
  });
  form.addEventListener("focusout", () => {
    typedIn = null;
  });
  form.addEventListener("change", async () => {
    typedIn = null;
    offerShelves(form);
    form.reportValidity();
    const valid = controls.filter((control) => control.validity.valid);
    const options = valid.map(({ name, type, checked, value }) => [
      name,
      type === "checkbox" ? checked : Number(value) || value,
    ]);
    asking++;
    await ask(session, { type: "configure", ...Object.fromEntries(options) }, refusal);
    asking--;
    if (valid.length < controls.length) return; // leave the invalid value there to be corrected
    drawn = null;
    draw();
  });
  session.subscribe(draw);
}
