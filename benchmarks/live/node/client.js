// Players who each move again as soon as they are answered. Python's client would be the limit.
//
//   node client.js URL SECONDS < tickets.json
//
// It prints its figures as JSON, and checks that every event comes once and in order.

import { once } from "node:events";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const [url, seconds] = process.argv.slice(2);
const counts = { acknowledged: 0, misplaced: 0 };
const below = (limit) => Math.floor(Math.random() * limit);
let sent = 0;
let playing = true;

/** Takes a seat, and gives the function that makes its first move. */
async function sit({ code, session }) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws/v1/g/${code}/`, {
    origin: url,
    headers: { cookie: `sessionid=${session}` },
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
  const { you, board, game } = JSON.parse((await once(socket, "message"))[0]);
  const { size, givens } = game.puzzle;
  // One cell is left alone, so that the game never ends.
  const cells = [...givens.keys()].filter((cell) => !givens[cell]).slice(1);
  let seen = board.seq;

  function move() {
    const [cell, height] = [cells[below(cells.length)], below(size + 1)];
    const id = `${process.pid}-${sent++}`;
    socket.send(JSON.stringify({ type: "set", id, board: board.stream, seen, cell, height }));
  }

  socket.on("message", (data) => {
    const frame = JSON.parse(data);
    if (frame.type === "error") throw new Error(frame.message);
    if (frame.type !== "events" || frame.stream !== board.stream) return;
    for (const event of frame.events) {
      if (event.seq !== ++seen) counts.misplaced++;
      if (event.seat !== you) continue;
      counts.acknowledged++;
      if (playing) move();
    }
  });
  return move;
}

const players = [];
for (const ticket of await json(process.stdin)) players.push(await sit(ticket));
for (const move of players) move();
await sleep(1000); // to warm up

const before = { moves: counts.acknowledged, at: performance.now(), cpu: process.cpuUsage() };
await sleep(seconds * 1000);
const taken = (performance.now() - before.at) / 1000;
const { user, system } = process.cpuUsage(before.cpu);
const rate = (counts.acknowledged - before.moves) / taken;

playing = false;
for (let tries = 0; counts.acknowledged < sent && tries < 100; tries++) await sleep(100);
console.log(JSON.stringify({ rate, busy: (user + system) / 1e6 / taken, sent, ...counts }));
process.exit();
