// The puzzle editor: keeps the form, the grid and the report in step.

/** @import { State } from "./state.js" */
import { Grid } from "./grid.js";
import { Painter } from "./painter.js";
import { Report } from "./report.js";
import { rulesOf } from "./state.js";
import { gettext } from "./words.js";
import { forgetWork, keepWork, restoreWork } from "./work.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const form = /** @type {HTMLFormElement} */ (document.getElementById("editor"));
const VALUES = /** @type {const} */ (["shape", "parks", "clue", "regions", "clues", "givens"]);
const [diagonals, hasRegions] = [byId("id_diagonals"), byId("has-regions")];

const restored = restoreWork();
/** Every state so far: for undoing, and so that trying another size or rule loses nothing. */
const states = restored ?? [stateOfForm()];
const grid = new Grid(byId("grid"), states[0], changed);
const painter = new Painter(grid, byId("brushes"), changed);
const report = new Report(grid, form.dataset);
/** Whether leaving would lose something, which is so only if the browser cannot keep the work. */
let atRisk = false;

/** @returns {State} */
function stateOfForm() {
  const values = Object.fromEntries(VALUES.map((name) => [name, byId(`id_${name}`).value]));
  return /** @type {State} */ ({ ...values, diagonals: diagonals.checked ? "on" : "" });
}

function changed() {
  const now = grid.read();
  if (JSON.stringify(now) === JSON.stringify(states.at(-1))) return;
  states.push(now);
  keep();
  show();
}

function undo() {
  if (states.length < 2) return;
  states.pop();
  keep();
  show();
}

function keep() {
  atRisk = !keepWork(states);
}

function show() {
  const state = states[states.length - 1];
  grid.load(state);
  for (const name of VALUES) byId(`id_${name}`).value = state[name];
  diagonals.checked = Boolean(state.diagonals);
  hasRegions.checked = Boolean(state.regions);
  byId("undo").ariaDisabled = String(states.length < 2);
  painter.offer(state.regions ? grid.size : 0);
  byId("more-keys").textContent = keysFor(state);
  report.refresh();
}

/** The keys that a plain puzzle does not have. @param {State} state */
function keysFor(state) {
  const { tallest, highestClue } = rulesOf(state);
  const sentences = [
    state.parks && gettext("Type P or {number} for a park.", { number: tallest + 1 }),
    highestClue > 9 && gettext("For a clue above 9, type both its digits."),
    state.regions &&
      gettext("To paint a region, choose it and drag over its cells, or type its letter in each."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Each size has its own numbers and regions, which come back with it. */
function rulesChanged() {
  const chosen = stateOfForm();
  const { size } = rulesOf(chosen);
  const earlier = states.filter((state) => rulesOf(state).size === size);
  const { clues = "", givens = "" } = earlier.at(-1) ?? {};
  const painted = earlier.findLast((state) => state.regions)?.regions ?? "0".repeat(size * size);
  grid.load({ ...chosen, regions: hasRegions.checked ? painted : "", clues, givens });
  changed();
  if (hasRegions.checked && painted.includes("0") && !chosen.regions) painter.takeUp(1);
}

for (const id of ["id_shape", "rules"]) byId(id).addEventListener("change", rulesChanged);

// After painting, the focus is on a brush or on nothing, so undoing works outside the grid too.
addEventListener("keydown", (event) => {
  const isInCredits = /** @type {Element} */ (event.target).matches("input[type=text]");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || isInCredits) return;
  event.preventDefault();
  undo();
});
byId("undo").addEventListener("click", undo);

byId("saving").addEventListener("input", keep);
form.addEventListener("submit", () => {
  atRisk = false;
});
addEventListener("beforeunload", (event) => atRisk && event.preventDefault());

byId("restored").hidden = !restored;
byId("discard").addEventListener("click", () => {
  forgetWork();
  location.replace(location.pathname + location.search);
});

if ("unsaved" in form.dataset) keep(); // a save was refused
show();
if (restored && byId("rules").querySelector("input:checked, option:checked:not(:first-child)")) {
  byId("rules").setAttribute("open", "");
}
