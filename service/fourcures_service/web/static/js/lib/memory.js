/** What this browser remembers between visits: settings, and the tokens of its seats. */

const PREFIX = "fourcures.v1.";

/** Stands in for the browser's storage where that is switched off or full. */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/**
 * @typedef {object} Keys What lets this browser act in one game.
 * @property {string} [host] the host's token
 * @property {Record<number, string>} [seats] tokens by seat; several, if people share the screen
 * @property {number} [lesson] in the guided game, how many of its steps have been read
 * @property {number} [done] at a real table, the version that its board has reached
 * @property {number} [visited] when, in milliseconds
 * @property {boolean} [over] the game is known to have ended
 */

/** @returns {Record<string, Keys>} by game id */
export const knownGames = () => recall("games", {});

/** @param {string} id @returns {Keys} */
export const keysOf = (id) => knownGames()[id] ?? {};

/** @param {string} id @param {Keys} keys */
export function keepKeys(id, keys) {
  remember("games", { ...knownGames(), [id]: { ...keysOf(id), ...keys, visited: Date.now() } });
}

/** This is no visit. @param {string} id */
export function noteOver(id) {
  if (keysOf(id).over || !(id in knownGames())) return;
  remember("games", { ...knownGames(), [id]: { ...keysOf(id), over: true } });
}

/** @param {string} id @param {number} seat */
export function forgetSeat(id, seat) {
  const { [seat]: _, ...seats } = keysOf(id).seats ?? {};
  remember("games", { ...knownGames(), [id]: { ...keysOf(id), seats } });
}

/** @param {string} id */
export function forgetGame(id) {
  const { [id]: _, ...others } = knownGames();
  remember("games", others);
}

/** Kept with this entry of the tab's history, for a reload or for Back. @param {object} changes */
export const keepInHistory = (changes) =>
  history.replaceState({ ...history.state, ...changes }, "");
