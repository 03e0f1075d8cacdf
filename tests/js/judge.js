// Reads a list of [puzzle, grid], and writes each one's faults and impossible clues.

import { readFileSync } from "node:fs";
import { faults, impossibleClues } from "../../play/static/play/rules/rules.js";

const boards = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(boards.map((board) => [faults(...board), impossibleClues(...board)])));
