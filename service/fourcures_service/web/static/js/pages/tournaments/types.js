/**
 * The parts of the API's replies that these pages read.
 *
 * @typedef {{id: string, status: string, reason: string | null, teams: string[],
 *   progress: {played: number, total: number}}} Summary
 * @typedef {Summary & {options: Record<string, any>, standings: Standings | null}} Tournament
 *
 * @typedef {{players: number, epidemics: number, hands: string, roles: string[],
 *   event_cards: string[]}} Setting
 * @typedef {{low: number, high: number}} Interval
 * @typedef {Interval & {games: number, win_rate: number}} Rate
 * @typedef {Rate & {team: string, mean_cures: number, mean_outbreaks: number, forfeits: number,
 *   by_setting: (Rate & Setting)[]}} Standing
 * @typedef {Interval & {first: string, second: string, difference: number,
 *   better: string | null}} Comparison
 * @typedef {{best: string | null, deals: number, teams: Standing[], comparisons: Comparison[],
 *   sprt: {decided: boolean, margin: number} | null}} Standings
 * @typedef {Setting & {game: number, team: string, deal: number, status: string,
 *   loss: string | null, cures: number, turns: number}} Result
 */

export {};
