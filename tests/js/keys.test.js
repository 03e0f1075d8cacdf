import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowOf, digitOf, markupOf, shortcutOf } from "../../play/static/play/board/keys.js";

const press = (key, code, ...held) => ({
  key,
  code,
  shiftKey: held.includes("Shift"),
  ctrlKey: held.includes("Control"),
  metaKey: held.includes("Meta"),
  altKey: held.includes("Alt"),
  getModifierState: (name) => held.includes(name),
});
const height = (digit) => ({ digit, note: false });
const note = (digit) => ({ digit, note: true });

for (const [name, event, meaning] of [
  ["QWERTY digit", press("3", "Digit3"), height(3)],
  ["QWERTY Shift and digit", press("#", "Digit3", "Shift"), note(3)],
  ["AZERTY Shift and digit", press("3", "Digit3", "Shift"), height(3)],
  ["AZERTY digit key alone", press("é", "Digit2"), height(2)],
  ["numpad digit", press("4", "Numpad4", "NumLock"), height(4)],
  ["Windows Shift and numpad", press("ArrowLeft", "Numpad4", "NumLock"), note(4)],
  ["Windows Shift and numpad 5", press("Clear", "Numpad5", "NumLock"), note(5)],
  ["Linux Shift and numpad", press("ArrowLeft", "Numpad4", "Shift", "NumLock"), note(4)],
  ["Mac Shift and numpad", press("4", "Numpad4", "Shift"), note(4)],
  ["numpad arrow without Num Lock", press("ArrowLeft", "Numpad4"), null],
  ["a keyboard that gives no code", press("7", ""), height(7)],
  ["Backspace", press("Backspace", "Backspace"), height(0)],
  ["the browser's own Ctrl and digit", press("1", "Digit1", "Control"), null],
]) {
  test(name, () => assert.deepEqual(digitOf(event), meaning));
}

test("Ctrl and a digit's key mark a corner or a colour, on any layout", () => {
  assert.deepEqual(markupOf(press("é", "Digit2", "Control")), { digit: 2, mode: "corner" });
  assert.deepEqual(markupOf(press("@", "Digit2", "Control", "Shift")), {
    digit: 2,
    mode: "colour",
  });
  assert.equal(markupOf(press("0", "Digit0", "Control")), null);
  assert.equal(markupOf(press("2", "Digit2", "Meta")), null);
  assert.equal(markupOf(press("~", "Digit2", "Control", "Alt")), null);
});

test("a numpad key is an arrow only when it is no digit", () => {
  assert.deepEqual(arrowOf(press("ArrowLeft", "Numpad4")), [0, -1]);
  assert.equal(arrowOf(press("ArrowLeft", "Numpad4", "NumLock")), null);
  assert.equal(arrowOf(press("ArrowLeft", "ArrowLeft", "Alt")), null);
});

test("shortcuts go by the letter, or by the key's place where there is none", () => {
  assert.equal(shortcutOf(press("z", "KeyW", "Control")), "mod+z");
  assert.equal(shortcutOf(press("Z", "KeyZ", "Meta", "Shift")), "mod+shift+z");
  assert.equal(shortcutOf(press("т", "KeyN")), "n");
  assert.equal(shortcutOf(press("?", "KeyM", "Shift")), "?");
});
