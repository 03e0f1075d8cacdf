// A race from end to end: the lobby, the countdown, the field beside the board, and the results.

/** @import { Session } from "../net/session.js" */
/** @import { Parts } from "./parts.js" */
/** @import { Row } from "./summary.js" */
import { sendOrNotify } from "../game/notices.js";
import { announce } from "../lib/announce.js";
import { byId, setAttributes } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { ask, dealButton, optionsForm, roleBox, stopButton } from "./controls.js";
import { addTemplate, confirmed, show } from "./parts.js";
import * as racing from "./racing.js";
import { drawAfterwards, drawScores } from "./scores.js";
import {
  fieldSize,
  kindOf,
  presenceOf,
  raceRows,
  rulesOf,
  seriesRows,
  teamName,
} from "./summary.js";

/**
 * @param {Session} session
 * @param {{sections: HTMLElement, rename: () => void, isGuest: boolean}} panel
 */
export function mountMode(session, panel) {
  const stage = addTemplate("stage", byId("room-stage"));
  const strip = addTemplate("strip", byId("room-strip"));
  const beside = addTemplate("running", panel.sections);
  panel.sections.prepend(beside.section);
  mountButtons(session, stage, beside);
  stage.rename?.addEventListener("click", panel.rename);
  followPhases(session, stage);
  if (stage.teams) import("../classroom/teams.js").then((it) => it.mountTeams(session, stage));

  racing.drawLive(session, () => {
    const { state, me, canMove } = session;
    const rows = raceRows(state, session.elapsed());
    const unrated = racing.whyUnrated(state);
    show(beside, { section: canMove, unrated, stop: state.room.host === state.you });
    if (stage.rename) stage.rename.hidden = state.room.generated_names;
    show(stage, { unrated, guest: !unrated && panel.isGuest && me?.playing && !me.team });
    show(strip, { strip: canMove });
    drawStage(session, stage, canMove ? [] : rows);
    if (!canMove) return;
    const left = racing.timeLeft(session);
    show(beside, { left });
    drawScores(beside.field, rows, state.you);
    // A phone has room for two: you, and whoever leads the others.
    const rival = rows.find(({ seat }) => seat !== state.you);
    const pair = rows.filter((row) => row === rival || row.seat === state.you);
    drawScores(strip.field, pair, state.you);
    const label = state.game?.interrupted ? gettext("Interrupted") : gettext("Unrated");
    const line = [left, finishedOf(state, rows), unrated && label];
    show(strip, { line: line.filter(Boolean).join(" · ") });
  });
}

/** @param {Session} session @param {Parts} stage @param {Parts} beside */
function mountButtons(session, stage, beside) {
  const { refusal } = stage;
  for (const part of [stage.start, stage.next]) dealButton(session, part, "start", refusal);
  for (const part of [stage.again, stage.regroup]) dealButton(session, part, "again", refusal);
  optionsForm(session, stage.options, refusal);
  roleBox(session, stage.playing, refusal);
  for (const part of [stage.ready, stage.rematch]) {
    part.addEventListener("click", (event) => {
      if (event.detail < 2) ask(session, { type: "ready", on: !session.me?.ready }, refusal);
    });
  }
  stopButton(session, stage.stop, refusal);
  stopButton(session, beside.stop, beside.refusal);
  beside.giveUp.addEventListener("click", async () => {
    const sure = await confirmed(gettext("Leave this race?"), gettext("Yes, give up"));
    if (sure) sendOrNotify(session, { type: "give_up" });
  });
}

/** @param {Session} session @param {Parts} stage @param {Row[]} rows */
function drawStage(session, stage, rows) {
  const { state, me } = session;
  const { room, game, you } = state;
  const phase = game?.phase ?? "lobby";
  const [hosting, over] = [room.host === you, phase === "over"];
  const midSeries = room.round < room.rounds;
  const name = session.member(room.host)?.name ?? "";
  const waits = !hosting && !room.quick && (over || !game);
  const [headline, detail] = headlines(session, rows);
  const count = game && phase === "countdown" && racing.secondsUntil(session, game.starts_at);
  const series = seriesRows(state);
  const rivals = state.members.filter(({ seat, seated }) => seated && seat !== you);
  const rematch = room.quick && me?.playing && (over || me.result) && rivals.length;

  setAttributes(byId("room-stage"), { "data-phase": phase });
  for (const part of [stage.ready, stage.rematch]) {
    setAttributes(part, { "aria-pressed": String(Boolean(me?.ready)) });
  }
  show(stage, {
    headline,
    detail,
    rules: !over && rulesOf(state, stage.rules.dataset),
    round: room.rounds > 1 || series.length || room.quick ? racing.roundOf(state) : "",
    ready: !game && me?.playing && !room.quick,
    start: hosting && !game,
    next: hosting && over && midSeries,
    regroup: hosting && over && midSeries,
    again: hosting && over && !midSeries,
    stop: hosting && phase === "playing",
    live: room.owner === you && !state.field && !me?.playing && !(me?.seated && !over),
    waiting: waits ? gettext("Waiting for {name}, the host.", { name }) : "",
    countdown: phase === "countdown" ? String(count || 1) : "",
    instead: game ? over || me?.result || !me?.seated : room.unmatched,
    rematch,
    rematching: rematch ? rematchStatus(session) : "",
    requeue: game ? (rematch ? gettext("Find other rivals") : gettext("Race again")) : false,
    lobby: !game,
    invite: hosting,
    setup: hosting,
    chosen: room.chosen,
    race: game?.puzzle,
    fieldName: over ? gettext("Results") : gettext("Cells filled"),
    series: series.length,
    seriesName: midSeries ? gettext("Standings") : gettext("Final standings"),
  });
  stage.solo?.classList.toggle("primary", !game);
  stage.requeue?.classList.toggle("primary", !rematch);
  if (!game) show(stage, { headcount: racing.drawEntrants(session, stage.entrants) });
  drawScores(stage.field, game?.puzzle ? rows : [], you);
  drawScores(stage.standings, series, you);
  drawAfterwards(stage, state);
}

/** The stage's headline, and the line under it. @param {Session} session @param {Row[]} rows */
function headlines(session, rows) {
  const { state, me } = session;
  const { room, game } = state;
  const kind = kindOf(state);
  if (!game && room.quick) return gatheringHeadlines(session);
  if (!game)
    return [kind, ngettext("{count} minute at most", "{count} minutes at most", room.minutes)];
  if (game.phase === "countdown") {
    const detail = me?.team ? `${teamName(me.team)} · ${kind}` : kind;
    return [me?.seated ? gettext("Get ready") : gettext("The race is about to begin"), detail];
  }
  const { place, gave_up } = me?.result ?? {};
  const { count } = fieldSize(state, rows);
  let mine = place ? gettext("Your place: {place} of {count}", { place, count }) : "";
  if (place && me?.team) mine = gettext("Your team’s place: {place} of {count}", { place, count });
  if (!place && me?.result) mine = gave_up ? gettext("You gave up") : gettext("You did not finish");
  if (game.phase === "playing") {
    const next = me?.playing && !room.quick ? gettext("You will be in the next race") : "";
    const line = [racing.timeLeft(session), finishedOf(state, rows), mine ? "" : next];
    return [mine || gettext("You are watching"), line.filter(Boolean).join(" · ")];
  }
  const final = room.round < room.rounds ? [] : seriesRows(state);
  if (!final.length) return [racing.winnersOf(rows, false), mine];
  const own = final.find(({ seat }) => seat === state.you);
  const values = { place: own?.place ?? 0, count: state.field?.counts.in_series ?? final.length };
  const inSeries = values.place
    ? gettext("Your place: {place} of {count}", values)
    : gettext("You scored no points in this series");
  return [racing.winnersOf(final, true), own ? inSeries : ""];
}

/** Who wants to race the same rivals again. @param {Session} session */
function rematchStatus(session) {
  const { room, members, you } = session.state;
  if (room.gather_until) {
    const seconds = racing.secondsUntil(session, room.gather_until);
    return gettext("The rematch starts in {seconds} s.", { seconds });
  }
  const others = members.filter(({ seat }) => seat !== you && presenceOf(session, seat) !== "gone");
  const { name } = others.find(({ ready }) => ready) ?? {};
  if (name) return gettext("{name} wants a rematch.", { name });
  if (!others.length) return gettext("Your rivals have left.");
  return session.me?.ready ? gettext("Waiting for a rival to agree to a rematch.") : "";
}

/** @param {Session} session */
function gatheringHeadlines(session) {
  const { room, members } = session.state;
  if (room.unmatched) {
    return [
      gettext("Nobody to race just now"),
      gettext(
        "Nobody is waiting, and there is no recording to race at this size and level. Play solo, or stay and the next to come will be your rival.",
      ),
    ];
  }
  const values = {
    kind: kindOf(session.state),
    seconds: racing.secondsUntil(session, room.gather_until),
  };
  return members.filter(({ playing }) => playing).length > 1
    ? [gettext("Matched"), gettext("{kind}. Others may join for {seconds} s.", values)]
    : [
        gettext("Looking for a rival…"),
        gettext("{kind}. In {seconds} s, we look for a recording instead.", values),
      ];
}

/** @param {Session["state"]} state @param {Row[]} rows */
function finishedOf(state, rows) {
  return gettext("{done} of {count} finished", fieldSize(state, rows));
}

/** Moves the focus, and tells a screen reader, as the race goes from phase to phase.
 * @param {Session} session @param {Parts} stage */
function followPhases(session, stage) {
  let phase = session.state.game?.phase;
  let canMove = session.canMove;
  session.on("change", () => {
    const { game } = session.state;
    // Close any open dialog, since it was about the part of the race that has just ended.
    if ((game?.phase === "countdown" && phase !== "countdown") || (canMove && !session.canMove)) {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      scrollTo(0, 0);
    }
    canMove = session.canMove;
    if (game?.phase === phase) return;
    phase = game?.phase;
    if (!phase && document.activeElement?.closest("#room-stage")) stage.headline.focus();
    if (phase === "countdown") announce(gettext("The race is about to begin"));
    if (phase === "playing") announce(gettext("Go!"));
    if (phase === "over") announce(headlines(session, raceRows(session.state, 0)).join(". "));
  });
  session.on("event", (event) => {
    if (event.type !== "finished") return;
    const { team, result } = event.member;
    const name = team ? teamName(team) : event.member.name;
    const place = result?.place ?? 0;
    if (place <= 3) {
      announce(gettext("{name} has finished in place {place}", { name, place }));
    }
  });
}
