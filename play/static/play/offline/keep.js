// The form that keeps puzzles for offline. A shelf holds only a few, so it asks again while the
// rest are made.

import { byId, setAttributes, setText } from "../lib/dom.js";
import { gettext, joined, ngettext } from "../lib/i18n.js";
import { offerShelves } from "../lib/shelves.js";
import { keepCaughtUp } from "./catch_up.js";
import { installWorker } from "./every_page.js";
import { saveCopy } from "./store.js";

const ASK_EVERY = 1500;

/** @param {HTMLFormElement} form */
export async function mountKeeping(form) {
  const [button, status] = [byId("keep-button"), byId("keep-status")];
  let presses = 0;

  form.addEventListener("change", () => offerShelves(form));
  addEventListener("pageshow", () => offerShelves(form));
  offerShelves(form);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [press, kind] = [++presses, new FormData(form)];
    setText(status, gettext("Fetching puzzles…"));
    // A later press, which may be for another kind, takes over.
    while (press === presses) {
      const { text, making } = await keep(form.action, kind).catch(failed);
      if (press === presses) setText(status, text);
      if (!making) return;
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY));
    }
  });

  // A page that has a worker already has done this.
  if (navigator.serviceWorker && !navigator.serviceWorker.controller) keepCaughtUp();
  const supported = Boolean(await installWorker());
  setAttributes(button, { disabled: !supported });
  byId("unsupported").hidden = supported;
  form.hidden = !supported;
}

/** @param {string} address @param {FormData} kind */
async function keep(address, kind) {
  await workerIsActive();
  const response = await fetch(address, { method: "POST", body: kind });
  const { games = [], making = false, message = "" } = await response.json();
  for (const copy of games) await saveCopy(copy);
  const kept = ngettext(
    "{count} puzzle of this kind is ready to play offline.",
    "{count} puzzles of this kind are ready to play offline.",
    games.length,
  );
  const more = making ? gettext("More are being made, so keep this page open.") : message;
  return { text: joined([(games.length || !more) && kept, more]), making };
}

/** Nothing plays offline until the worker has the release's files. */
async function workerIsActive() {
  const registration = await installWorker();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("the worker was not installed");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

function failed() {
  const text = gettext(
    "The puzzles could not be stored. Check the connection and the device’s free space, and reload this page.",
  );
  return { text, making: false };
}
