// A set's page: the round's clock, and reloading when the set opens, closes or is ready.

import { byId, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";

const ASK_EVERY = 3000;
const SPREAD = 2000; // so that a field that waits for the start does not all ask at once

const { changesIn, waiting } = byId("set").dataset;
const clock = document.getElementById("left");
const loadedAt = Date.now();
const reloadAfter = Math.min(
  changesIn ? Number(changesIn) + Math.random() * SPREAD : Infinity,
  clock ? Number(clock.dataset.left) + 1500 : Infinity,
);

function tick() {
  const passed = Date.now() - loadedAt;
  if (passed >= reloadAfter) return location.reload();
  if (clock) setText(clock, formatTime(Math.max(0, Number(clock.dataset.left) - passed + 999)));
  setTimeout(tick, 250);
}

/** It reloads only once the wait is over, so a reader does not keep losing their place. */
async function ask() {
  const page = await fetch(location.href).then(
    (response) => (response.ok ? response.text() : ""),
    () => "",
  );
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("set");
  if (fresh && !("waiting" in fresh.dataset)) location.reload();
  else setTimeout(ask, ASK_EVERY + (Date.now() - loadedAt) / 10);
}

if (reloadAfter < Infinity) tick();
if (waiting !== undefined) setTimeout(ask, ASK_EVERY);
// After Back from a game, the page would offer a Start that has been pressed.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
