// The protocol's generated types, and the looser ones that the browser makes from them.

import type * as frames from "./frames.js";

export * from "./frames.js";

/** Each member of a union, without some of its fields. */
type Without<Union, Fields extends PropertyKey> = Union extends unknown ? Omit<Union, Fields> : never;

/** A puzzle that a page makes up itself may leave the rest out. Without `rules`, it is plain. */
export type Puzzle = Pick<frames.Puzzle, "size" | "clues" | "givens"> & Partial<frames.Puzzle>;
export type RoomState = Omit<frames.State, "type" | "protocol" | "now">;
export type Change = frames.Edited["changes"][number];
export type Changes = frames.BoardState["undo"][number];
export type Trial = frames.BoardState["trials"][string][number];
/** All that is written on a board, without its history. */
export type Sheet = Pick<frames.BoardState, "cells" | "markup" | "trials">;
/** What an edit writes. A replay leaves out the parts that are empty. */
export type Writing = Partial<Pick<frames.Edited, "changes" | "markup" | "trials" | "tried">>;

/** What an event, or a move that is still on its way, does to a board. */
export type BoardEffect = Without<frames.BoardEvent, "seq" | "at" | "seat" | "id">;
/** What is sent, before the outbox gives it an id. */
export type Message = Without<frames.ClientMessage, "id">;
export type Command = Extract<frames.ClientMessage, { id: string }>;
export type Move = Without<Extract<Command, { board: number }>, "id" | "board" | "seen">;
/** A command's event, an `ack`, or an `error`, which the browser may also make up itself. */
export type Answer = { type: string; id?: string | null; code?: string; message?: string; ended?: string };
