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
 * @property {string} [dish]
 * @property {string} [into]
 * @property {number} [line]
 * @property {string} [role]
 * @property {boolean} [samples]
 * @property {string[]} [cities]
 * @property {{city: string, color: string}[]} [cubes]
 */

/**
 * @typedef {object} Signal
 * @property {string} kind
 * @property {string} [card]
 * @property {number} [seat] its sender, once it stands
 * @property {number} [teammate]
 * @property {string} [city]
 * @property {string} [color]
 * @property {string[]} [cards]
 * @property {Command[]} [steps]
 */

/** @typedef {Record<string, Command[keyof Command] | null>} Pick a command's fields, as far as chosen */

/** @typedef {{version: number, type: string} & Record<string, any>} GameEvent */

/**
 * @typedef {object} Seat `role` and `city` are null until the deal, and `city` for a hidden pawn.
 * @property {boolean} open
 * @property {boolean} [held] for somebody who has yet to come to this rematch
 * @property {string | null} name
 * @property {string | null} bot
 * @property {string} role
 * @property {string} city
 * @property {string[] | null} hand
 * @property {number} hand_size
 * @property {number} hand_limit
 * @property {Record<string, number>} samples
 * @property {boolean} hand_open
 * @property {string[]} known
 * @property {string | null} stored
 * @property {{windows: string, consent: string, watch_seconds?: number}} preferences
 */

/**
 * @typedef {object} Options
 * @property {string} draws
 * @property {number} epidemics
 * @property {string[]} expansions
 * @property {string[]} challenges
 * @property {string[]} event_cards
 * @property {string | null} [mode]
 * @property {string} hands
 * @property {string} talk
 * @property {boolean} hints
 * @property {boolean} slow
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
 * @property {string | null} rematch
 * @property {number} active
 * @property {number} actions_left
 * @property {string | null} phase
 * @property {string} step
 * @property {string} acting_step
 * @property {number[] | null} winners
 * @property {string[]} unused_roles
 * @property {number[]} waiting_for
 * @property {string | null} deadline
 * @property {boolean} can_undo
 * @property {string | null} why_no_undo
 * @property {{seat: number, cards: string[]}[]} [exposed]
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
 * @property {Awaited | null} [reveal]
 * @property {Signal[]} signals
 * @property {Command[]} legal
 * @property {import("./table/in_the_lab/types.js").Lab | null} lab
 * @property {import("./table/in_the_lab/types.js").Cdc | null} cdc
 * @property {boolean} cdc_decides
 * @property {number[]} infection_layer_sizes
 * @property {string[]} mutations_pending
 * @property {{card: string, seat: number | null, stored: boolean}[]} lasting_events
 * @property {boolean} mobile_hospital
 * @property {number | null} special_orders
 * @property {string | null} just_cured
 * @property {{strain: string | null, drawn: string[], treated: string[], rate_triggered: boolean} | null} virulent
 * @property {Terrorist | null} terrorist
 * @property {string[]} terrorist_could_be
 * @property {number} terrorist_actions_left
 */

/**
 * @typedef {object} Terrorist
 * @property {number} seat
 * @property {string} state
 * @property {number | null} captured_by
 * @property {{turn: number, city: string}[]} sightings
 * @property {string[]} known_cards
 */

/**
 * @typedef {object} Awaited The real card that is to be named.
 * @property {string} purpose
 * @property {number} seat
 * @property {string[]} expected
 * @property {string[]} unexpected
 * @property {{purpose: string, seat: number, card: string}[]} named
 */

/**
 * @typedef {{command: Command, plan?: Command[], reason: string | null, win_chance: number | null}} Plan
 * @typedef {{win_chance: number, best_win_chance: number, better: Command[], reason: string | null}} Rating
 * @typedef {Plan & {bot: string, alternatives?: Plan[], rating?: Rating}} Hint
 */

/** @typedef {{name: string, description: string, can_play?: string[] | null}} Bot */

export {};
