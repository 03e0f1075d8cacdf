// The page of a room. Imports run one way: game/ and room/ use board/ and net/, which use state/,
// then rules/, then lib/.

import { mountBar } from "./game/bar.js";
import { mountLink } from "./game/link.js";
import { mountMenu } from "./game/menu.js";
import { mountOutcome } from "./game/outcome.js";
import { mountPage } from "./game/page.js";
import { byId } from "./lib/dom.js";
import { openSession } from "./net/open.js";
import { mountStanding } from "./ranking/standing.js";

const { code = "", shared } = byId("game").dataset;
const session = openSession(code, {
  watch: new URLSearchParams(location.search).get("watch") === "1",
});
const room = shared === undefined ? null : import("./room/room.js");

mountLink(session);
await session.ready;
mountBar(session);
mountMenu(session);
mountOutcome(session);
mountStanding(session);
mountPage(session);
(await room)?.mountRoom(session);
if (session.state.room.rules.sprint) (await import("./sprint/sprint.js")).mountSprint(session);
