// On a replay's page: keeps a member in their room, and calls them back when its next game begins.

import { announce } from "../lib/announce.js";
import { byId } from "../lib/dom.js";
import { openSession } from "../net/open.js";

const banner = byId("recall");
const session = openSession(banner.dataset.code ?? "", { watch: true });
await session.ready;
session.subscribe(() => {
  const { seated, result } = session.me ?? {};
  const wanted = Boolean(seated && !result) && session.connection.status !== "stopped";
  if (wanted && banner.hidden) announce(banner.querySelector("p")?.textContent ?? "");
  banner.hidden = !wanted;
});
