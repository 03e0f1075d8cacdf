import assert from "node:assert/strict";
import { test } from "node:test";
import { formatTime, initials } from "../../play/static/play/lib/format.js";
import { gettext, ngettext } from "../../play/static/play/lib/i18n.js";

test("times read as a clock's do", () => {
  const times = [-5, 59_999, 247_000, 3_847_000].map(formatTime);
  assert.deepEqual(times, ["0:00", "0:59", "4:07", "1:04:07"]);
});

test("initials keep whole characters", () => {
  assert.deepEqual(["brave otter 12", "Ann", "🦊 Fox"].map(initials), ["BO", "A", "🦊F"]);
});

test("a value is never read as a placeholder", () => {
  assert.equal(gettext("{name} at {cell}", { name: "{cell} $&", cell: 0 }), "{cell} $& at 0");
});

test("a plural is English until the server has put a language's forms in its place", () => {
  assert.equal(ngettext("{count} hint", "{count} hints", 1), "1 hint");
  assert.equal(ngettext(["{count} indice", "{count} indices"], "", 3), "3 indices");
});
