/** The API's replies, as far as the table reads them. `/openapi.json` has the whole contract. */

/**
 * @typedef {object} Command
 * @property {string} type
 * @property {string} [to]
 * @property {string} [city]
 * @property {string} [replace]
 * @property {string} [card]
 * @property {string} [color]
 * @property {string} [until]
 * @property {string[]} [cards]
 * @property {string[]} [order]
 * @property {number} [pawn]
 * @property {number} [seat]
 * @property {number} [holder]
 */

/**
 * @typedef {object} Signal
 * @property {string} kind
 * @property {number} [seat] its sender, once it stands
 * @property {number} [teammate]
 * @property {string} [city]
 * @property {string} [color]
 * @property {string[]} [cards]
 */

/** @typedef {{key: string, params: Record<string, unknown>}} Reason a template of the section `reasons` */

/** @typedef {Record<string, Command[keyof Command] | null>} Pick a command's fields, as far as chosen */

/** @typedef {{version: number, type: string} & Record<string, any>} GameEvent */

/**
 * @typedef {object} Seat `role` and `city` are null until the cards are dealt.
 * @property {boolean} open
 * @property {string | null} name
 * @property {string | null} bot
 * @property {string} role
 * @property {string} city
 * @property {string[] | null} hand
 * @property {number} hand_size
 * @property {boolean} hand_open
 * @property {string[]} known
 * @property {string | null} stored
 * @property {{windows: string, consent: string, watch_seconds?: number}} preferences
 */

/**
 * @typedef {object} Options
 * @property {number} epidemics
 * @property {string} hands
 * @property {string} talk
 * @property {boolean} hints
 * @property {number | null} move_seconds
 * @property {number} bot_seconds
 * @property {{role: string | null, name: string | null, bot: string | null}[]} seats
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {Options} options
 * @property {"lobby" | "playing" | "won" | "lost" | "abandoned"} status
 * @property {string | null} loss
 * @property {number | null} you
 * @property {number} turn
 * @property {number} moves
 * @property {number} active
 * @property {number} actions_left
 * @property {string | null} phase
 * @property {string} step
 * @property {number[]} waiting_for
 * @property {string | null} deadline
 * @property {boolean} can_undo
 * @property {string | null} why_no_undo
 * @property {Seat[]} seats
 * @property {Record<string, Record<string, number>>} cubes
 * @property {string[]} stations
 * @property {Record<string, number>} supply
 * @property {Record<string, string>} diseases
 * @property {number} outbreaks
 * @property {number} epidemics_drawn
 * @property {number} infection_rate
 * @property {number} infections_drawn
 * @property {boolean} quiet_night
 * @property {number} player_deck_size
 * @property {{size: number, epidemics: number}[]} player_piles
 * @property {string[][]} infection_layers
 * @property {string[]} player_discard
 * @property {string[]} infection_discard
 * @property {{seat: number, command: Command} | null} proposal
 * @property {string[] | null} forecast
 * @property {Signal[]} signals
 * @property {Command[]} legal
 */

/**
 * @typedef {object} Hint
 * @property {string} bot
 * @property {Command} command
 * @property {string | null} reason
 * @property {Reason | null} [message]
 * @property {number | null} win_chance
 */

/** @typedef {{name: string, description: string, can_play?: string[] | null}} Bot */

export {};
