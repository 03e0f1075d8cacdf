// The shapes of docs/protocol.md, for tsc. No browser loads this file.

/**
 * @typedef {[height: number, notes: number, by: number]} Content
 * @typedef {[cell: number, content: Content]} Change
 * @typedef {[cell: number, before: Content, after: Content][]} Step
 *
 * @typedef {object} Puzzle
 * @property {number} size
 * @property {number[] | null} box
 * @property {number[]} clues
 * @property {number[]} givens
 * @property {string | null} [level]
 * @property {string} [title]
 * @property {string} [author]
 *
 * @typedef {object} Hint
 * @property {"step" | "wrong-height" | "wrong-notes" | "reveal"} kind
 * @property {string | null} technique
 * @property {string} text
 * @property {number[]} cells
 * @property {number[]} slots
 * @property {[cell: number, height: number, notes: number][]} edits
 *
 * @typedef {object} BoardState
 * @property {number} stream
 * @property {number} seq
 * @property {Content[]} cells
 * @property {number[]} ticks
 * @property {number} hints
 * @property {Hint | null} hint
 * @property {Step[]} undo
 * @property {Step[]} redo
 * @property {string | null} last
 *
 * @typedef {{type: "set", cell: number, height: number, clear_notes?: boolean}
 *   | {type: "note", cell: number, height: number, on: boolean}
 *   | {type: "tick", slot: number, on: boolean}
 *   | {type: "apply_hint", clear_notes?: boolean}
 *   | {type: "fill_notes" | "undo" | "redo" | "reset" | "rewind" | "hint"}} Move
 * @typedef {{type: string, [field: string]: unknown}} Message
 * @typedef {Message & {id: string, board?: number}} Command
 *
 * @typedef {{type: "edited", cause: string, changes: Change[], kept: number[],
 *     ticks?: number[] | null, ends_hint?: boolean}
 *   | {type: "ticked", slot: number, on: boolean}
 *   | {type: "hinted", hint: Hint}} BoardEffect
 * @typedef {{seq: number, at: number, seat: number, id?: string}} Stamp
 * @typedef {BoardEffect & Stamp} BoardEvent
 * @typedef {Stamp & {type: string, member?: Member, room?: Room, text?: string,
 *   clock?: {paused_at: number | null, paused_for: number}}} RoomEvent
 *
 * @typedef {{type: string, id?: string | null, code?: string, message?: string,
 *   ended?: string}} Answer
 *   The command's event, an `ack`, or an `error` with its `code` and `message`.
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {"solo" | "coop" | "race"} mode
 * @property {number} host
 * @property {number} maker
 * @property {number} owner
 * @property {boolean} locked
 * @property {boolean} listed
 * @property {boolean} chat
 * @property {string} variant
 * @property {number} size
 * @property {string} level
 * @property {number} rounds
 * @property {number} round
 * @property {number} minutes
 * @property {number} solved
 * @property {boolean} chosen
 * @property {boolean} quick
 * @property {number | null} gather_until
 * @property {boolean} unmatched
 *
 * @typedef {object} Member
 * @property {number} seat
 * @property {string} name
 * @property {boolean} playing
 * @property {boolean} ready
 * @property {boolean} kicked
 * @property {number} score
 * @property {number} series_score
 * @property {boolean} seated
 * @property {{time: number | null, place: number | null, gave_up: boolean, cells: number} | null} result
 *
 * @typedef {object} Game
 * @property {number} number
 * @property {"countdown" | "playing" | "over"} phase
 * @property {number} starts_at
 * @property {number | null} deadline
 * @property {number | null} ended_at
 * @property {number | null} paused_at
 * @property {number} paused_for
 * @property {string | null} ending
 * @property {boolean} interrupted
 * @property {number | null} return_by
 * @property {boolean} daily
 * @property {boolean} dealt
 * @property {Puzzle | null} puzzle
 * @property {{time: number, progress: [number, number][]} | null} recording
 *
 * @typedef {object} RoomState
 * @property {number} you
 * @property {number} seq
 * @property {Room} room
 * @property {Member[]} members
 * @property {{seat: number, text: string, at: number}[]} chat
 * @property {Game | null} game
 * @property {BoardState | null} board
 * @property {Record<string, number>} progress
 * @property {Record<"series" | "room", {seat: number, place: number | null, points: number}[]>} standings
 *
 * @typedef {{here: number[], away: number[], cursors: Record<string, number | null>}} Presence
 * @typedef {{seat: number, cell: number | null, slot: number | null}} Point
 *
 * @typedef {({type: "state", now: number} & RoomState)
 *   | {type: "events", stream: number, events: (BoardEvent | RoomEvent)[]}
 *   | {type: "ack", id: string}
 *   | {type: "error", id: string | null, code: string, message: string, close?: number}
 *   | {type: "pong", t: number, now: number}
 *   | ({type: "presence"} & Presence)
 *   | ({type: "point"} & Point)
 *   | {type: "progress", filled: Record<string, number>}
 *   | {type: "storage", ok: boolean}} Frame
 */

export {};
