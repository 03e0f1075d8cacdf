import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, heightsOf } from "../../play/static/play/state/board.js";
import { device, edited, START, stateFrame } from "./device.js";

const set = (cell, height) => ({ type: "set", cell, height });
const firstRow = (session) => heightsOf(session.state.board.cells).slice(0, 4);
const ids = (socket) => socket.commands.map(({ id }) => id);

test("a move shows at once, and is kept until its event comes", async (t) => {
  const { openTab, stored } = device(t);
  const { session, socket } = openTab();
  const answer = session.move(set(0, 3));
  assert.deepEqual([firstRow(session), stored.size], [[3, 0, 0, 0], 1]);
  socket.say(edited(1, 1, ids(socket)[0], 0, 3));
  assert.equal((await answer).type, "edited");
  assert.deepEqual(
    [firstRow(session), stored.size, session.state.board.undo.length],
    [[3, 0, 0, 0], 0, 1],
  );
});

test("a partner's move goes under a pending one, and is not mine to undo", (t) => {
  const { session, socket } = device(t).openTab();
  session.move(set(0, 3));
  socket.say(edited(1, 2, ids(socket)[0], 1, 4)); // even with the same id
  assert.deepEqual([firstRow(session), session.waiting], [[3, 4, 0, 0], 1]);
  session.move({ type: "undo" });
  assert.deepEqual(firstRow(session), [0, 4, 0, 0]);
});

test("a game left for a month still takes moves", (t) => {
  const { session, socket } = device(t).openTab(stateFrame({}, { now: START + 30 * 86_400_000 }));
  session.move(set(0, 3));
  assert.equal(socket.commands[0].elapsed, 2 ** 31 - 1);
});

test("a refused move comes off the board, and is reported", (t) => {
  const { session, socket } = device(t).openTab();
  const refusals = [];
  session.on("refused", ({ code }) => refusals.push(code));
  session.move(set(0, 3));
  socket.say({ type: "error", id: ids(socket)[0], code: "not_now" });
  assert.deepEqual([firstRow(session), refusals], [[0, 0, 0, 0], ["not_now"]]);
});

test("offline moves are resent in order, and one that was stored is not replayed", (t) => {
  const { openTab, sockets, wait } = device(t);
  const { session, socket } = openTab();
  session.move(set(0, 3));
  socket.drop();
  session.move(set(1, 2));
  session.move({ type: "undo" });
  session.move({ type: "undo" });
  session.move({ type: "redo" });
  assert.deepEqual(firstRow(session), [3, 0, 0, 0]);
  wait(500);
  const cells = cellsOf([3, ...Array(15).fill(0)]);
  cells[0][2] = 1;
  const undo = [[[0, [0, 0, 0], [3, 0, 1]]]];
  sockets[1].say(stateFrame({ seq: 1, cells, undo, last: ids(socket)[0] }));
  assert.deepEqual(
    sockets[1].commands.map(({ type }) => type),
    ["set", "set", "undo", "undo", "redo"],
  );
  assert.equal(ids(sockets[1])[0], ids(socket)[0]);
  assert.deepEqual([firstRow(session), session.state.board.undo], [[3, 0, 0, 0], undo]);
});

test("a new page sends the moves and chat that two closed tabs left, and nothing else", (t) => {
  const { openTab, wait, stored } = device(t);
  const [one, two] = [openTab(), openTab()];
  for (const [cell, tab] of [one, two, one].entries()) {
    tab.session.move(set(cell, cell + 1));
    wait(50);
  }
  one.session.send({ type: "say", text: "hello" });
  one.session.move({ type: "hint" });
  stored.set("skyscrapers.outbox.K7M2QX.1.torn", "{");
  const { session, socket } = openTab();
  assert.deepEqual(
    socket.commands.map(({ cell, text }) => cell ?? text),
    [0, 1, 2, "hello"],
  );
  assert.deepEqual([firstRow(session), stored.size], [[1, 2, 3, 0], 4]);
  assert.deepEqual(openTab(stateFrame({}, { you: 2 })).socket.commands, []);
});

test("without storage the game goes on, and knows what is at risk", (t) => {
  const { openTab, blockStorage } = device(t);
  blockStorage();
  const { session, socket } = openTab();
  session.move(set(0, 3));
  assert.equal(session.atRisk, true);
  socket.say(edited(1, 1, ids(socket)[0], 0, 3));
  assert.deepEqual([firstRow(session), session.atRisk], [[3, 0, 0, 0], false]);
});

test("a repeated event is skipped, and a gap asks once for the state", (t) => {
  const { session, socket } = device(t).openTab();
  socket.say(edited(1, 2, "a", 0, 1));
  socket.say(edited(1, 2, "a", 0, 4));
  session.move(set(3, 2));
  socket.say(edited(3, 1, ids(socket)[0], 3, 2));
  socket.say(edited(4, 2, "b", 2, 3));
  assert.deepEqual(firstRow(session), [1, 0, 0, 2]);
  assert.equal(socket.sent.filter(({ type }) => type === "sync").length, 1);
  const cells = cellsOf([1, 4, 3, 2, ...Array(12).fill(0)]);
  socket.say(stateFrame({ seq: 4, cells, last: ids(socket)[0] }));
  socket.say({ type: "ack", id: ids(socket)[1] });
  assert.deepEqual([firstRow(session), session.waiting], [[1, 4, 3, 2], 0]);
});

test("moves for an earlier game stay off the new board", (t) => {
  const { session, socket } = device(t).openTab();
  session.move(set(0, 3));
  socket.say(stateFrame({ stream: 8 }));
  assert.deepEqual(firstRow(session), [0, 0, 0, 0]);
});

test("room events change members, chat and the clock, whatever their type", (t) => {
  const { openTab, wait } = device(t);
  const { session, socket } = openTab();
  const events = [
    { type: "joined", seq: 2, seat: 2, member: { seat: 2, name: "Bo" } },
    { type: "said", seq: 3, seat: 2, at: 5, text: "hi" },
    { type: "from_a_later_release", seq: 4, seat: 1 },
    { type: "paused", seq: 5, seat: 1, clock: { paused_at: START + 300, paused_for: 100 } },
  ];
  socket.say({ type: "events", stream: 0, events });
  wait(1000);
  assert.deepEqual(
    [session.member(2).name, session.state.chat, session.elapsed()],
    ["Bo", [{ seat: 2, text: "hi", at: 5 }], 200],
  );
});

test("a long queue stays under the server's rate limit", (t) => {
  const { openTab, wait } = device(t);
  const { session, socket } = openTab();
  for (let move = 0; move < 400; move++) session.move({ type: "undo" });
  for (let second = 0; second < 15; second++) {
    assert.ok(socket.sent.length < 200 + 40 * second);
    socket.say({ type: "presence", here: [1], away: [], cursors: {} });
    wait(1000);
  }
  assert.equal(new Set(ids(socket)).size, 400);
});

test("a silent socket is given up, and the cursor is told to the next", (t) => {
  const { openTab, sockets, wait } = device(t);
  const { session, socket } = openTab();
  socket.say({ type: "pong", t: START, now: START });
  session.signal({ type: "cursor", cell: 5 });
  wait(14_900);
  assert.equal(session.connection.status, "online");
  wait(700);
  assert.equal(session.connection.status, "offline");
  sockets[1].say(stateFrame());
  assert.deepEqual(sockets[1].sent[0], { type: "cursor", cell: 5 });
});

for (const [luck, expected] of [
  [0, [250, 500, 1000, 2000, 4000, 4000]],
  [1, [500, 1000, 2000, 4000, 8000, 8000]],
]) {
  test(`retries grow to a limit, with jitter ${luck}`, (t) => {
    const { openTab, sockets, wait } = device(t);
    t.mock.method(Math, "random", () => luck);
    openTab();
    const delays = expected.map(() => {
      const [before, since] = [sockets.length, Date.now()];
      sockets.at(-1).drop();
      while (sockets.length === before) wait(50);
      return Date.now() - since;
    });
    assert.deepEqual(delays, expected);
  });
}

test("a final error stops the retries, and gives its reason", (t) => {
  const { openTab, sockets, wait } = device(t);
  const { session, socket } = openTab();
  socket.say({ type: "error", id: null, code: "kicked", message: "Removed.", close: 4403 });
  session.connection.probe();
  wait(60_000);
  assert.deepEqual(
    [sockets.length, session.connection.reason.message, session.canMove],
    [1, "Removed.", false],
  );
});

test("the clock is the server's, less half the round trip", (t) => {
  const { openTab, wait } = device(t);
  const hour = 3_600_000;
  const { session, socket } = openTab(stateFrame({}, { now: START + hour - 100 }));
  wait(200);
  socket.say({ type: "pong", t: START, now: START + hour + 100 });
  assert.equal(session.elapsed(), hour + 200);
});
