// The least that a server can do for a move: store it, and then send it to its room. No rules.
//
//   node server.js PORT FOLDER

import Database from "better-sqlite3";
import { WebSocketServer } from "ws";

const [port, folder] = process.argv.slice(2);
const database = new Database(`${folder}/bare.sqlite3`);
database.exec(`
  PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;
  CREATE TABLE events (room TEXT, seq INTEGER, data TEXT, PRIMARY KEY (room, seq))`);
const insert = database.prepare("INSERT INTO events VALUES (?, ?, ?)");
const rooms = new Map();
let pending = new Map();

const store = database.transaction((batch) => {
  for (const [room, events] of batch) {
    for (const event of events) insert.run(room.path, event.seq, JSON.stringify(event));
  }
});

function commit() {
  const batch = pending;
  pending = new Map();
  store(batch);
  for (const [room, events] of batch) {
    const frame = JSON.stringify({ type: "events", stream: 1, events });
    for (const socket of room.sockets) socket.send(frame);
  }
}

const server = new WebSocketServer({ host: "127.0.0.1", port: Number(port) });
server.on("listening", () => console.log("ready"));
server.on("connection", (socket, { url: path }) => {
  if (!rooms.has(path)) rooms.set(path, { path, seq: 0, sockets: [] });
  const room = rooms.get(path);
  const seat = room.sockets.push(socket);
  const board = { stream: 1, seq: room.seq };
  const game = { puzzle: { size: 6, givens: Array(36).fill(0) } };
  socket.send(JSON.stringify({ type: "state", you: seat, board, game }));
  socket.on("message", (data) => {
    const { id, cell, height } = JSON.parse(data);
    if (!pending.size) setImmediate(commit);
    if (!pending.has(room)) pending.set(room, []);
    pending.get(room).push({ seq: ++room.seq, at: Date.now(), seat, id, cell, height });
  });
});
