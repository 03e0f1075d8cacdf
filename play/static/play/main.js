// The page of a room. Imports run one way: game/ and room/ use board/ and net/, which use state/,
// then rules/, then lib/.

import { mountBar } from "./game/bar.js";
import { mountCitySwitch } from "./game/city_switch.js";
import { mountLink } from "./game/link.js";
import { mountMenu } from "./game/menu.js";
import { mountOutcome } from "./game/outcome.js";
import { mountPage } from "./game/page.js";
import { byId } from "./lib/dom.js";
import { openSession } from "./net/open.js";
import { installWorker } from "./offline/every_page.js";
import { mountStanding } from "./ranking/standing.js";

const { code = "", shared, storing } = byId("game").dataset;
const session = openSession(code, {
  watch: new URLSearchParams(location.search).get("watch") === "1",
});
const room = shared === undefined ? null : import("./room/room.js");

mountLink(session);
if (storing === "resume") await (await import("./offline/game.js")).resumeGame(session, code);
await session.ready;
if (typeof session.state.game?.device_clock === "number") {
  (await import("./offline/stopwatch.js")).mountStopwatch(session);
}
mountBar(session);
mountMenu(session);
mountOutcome(session);
mountStanding(session);
mountPage(session);
mountCitySwitch(session);
if (session.state.room.rules.stored) {
  installWorker()
    .then(async (installed) => {
      if (installed) (await import("./offline/game.js")).storeGame(session, Boolean(storing));
    })
    .catch(() => {}); // the game goes on without being stored
}
if (document.getElementById("terms")) (await import("./attempts/terms.js")).mountTerms(session);
(await room)?.mountRoom(session);
if (session.state.room.rules.sprint) (await import("./sprint/sprint.js")).mountSprint(session);
