/**
 * The parts of the API's replies that these pages read.
 *
 * @typedef {{id: string, status: string, reason: string | null, teams: string[], open?: boolean,
 *   progress: {played: number, total: number}}} Summary
 * @typedef {Summary & {options: Record<string, any>, standings: Standings | null,
 *   stage?: string | null, entries?: Entry[], grown?: unknown[]}} Tournament
 * @typedef {Rate & {team: string, remote: boolean, attempt: number, final: boolean, at: string,
 *   status: string, total: number, mean_cures: number, forfeits: number, connected: boolean,
 *   rank: number | null}} Entry
 *
 * @typedef {{players: number, epidemics: number, hands: string, roles: string[],
 *   event_cards: string[], talk?: string, expansions?: string[], position?: string}} Setting
 * @typedef {{low: number, high: number}} Interval
 * @typedef {Interval & {games: number, win_rate: number}} Rate
 * @typedef {Rate & {team: string, mean_cures: number, mean_outbreaks: number, forfeits: number,
 *   by_setting: (Rate & Setting)[]}} Standing
 * @typedef {{first: string, second: string}} Pair
 * @typedef {Interval & {difference: number, better: string | null}} Difference
 * @typedef {{parameter: string,
 *   series: {name: string, points: {value: unknown, team: string}[]}[]}} Sweep
 * @typedef {{best: string | null, deals: number, teams: Standing[], sweeps?: Sweep[],
 *   comparisons: (Pair & Difference & {cures?: Difference})[],
 *   terrorist?: {bot: string, against: (Rate & {team: string})[]},
 *   unpaired_comparisons?: (Pair & Difference & {cures?: Difference})[],
 *   conditions?: {kind: string, bots: string[]}[],
 *   sprt: {decided: boolean, margin: number} | null}} Standings
 * @typedef {Setting & {game: number, team: string, deal: number, status: string,
 *   loss: string | null, cures: number, turns: number}} Result
 */

export {};
