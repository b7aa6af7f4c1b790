/** A game's Server-Sent Events, read with `fetch`, since `EventSource` cannot send a token. */

import { Problem, authorization, request, sleep } from "./api.js";
import { rooted } from "./root.js";
import { language } from "./words.js";

/** @import { GameEvent } from "../types.js" */

/** Several heartbeats long: after this much silence the connection is taken for dead. */
const SILENCE_MS = 50_000;
export const POLL_MS = 4000;
const REFUSED_FOR_GOOD = [401, 403, 404, 409, 422];

/**
 * @typedef {object} Listener
 * @property {(events: GameEvent[]) => void} onEvents each event once, in order
 * @property {(connected: boolean) => void} onConnection
 * @property {(status: number) => void} onRefused the stream has stopped for good
 */

/**
 * Follows a game from a version on, resuming after every break, until it is over or `stop` fires.
 * A browser has six connections to a host, so a hidden tab holds none, and asks now and then.
 * @param {string} path the game's
 * @param {{token?: string, after: number, stop: AbortSignal}} from
 * @param {Listener} listener
 */
export async function follow(path, { token, after, stop }, listener) {
  for (let failures = 0; !stop.aborted; failures++) {
    const watchdog = new Watchdog(stop);
    const { hidden } = document;
    try {
      const source = await (hidden ? poll : listen)(path, token, after, watchdog.signal);
      listener.onConnection(true);
      if (!source) return;
      for await (const events of source) {
        watchdog.feed();
        failures = 0;
        if (!events.length || stop.aborted) continue;
        after = events[events.length - 1].version;
        listener.onEvents(events);
      }
    } catch (error) {
      if (stop.aborted) return;
      if (error instanceof Problem && REFUSED_FOR_GOOD.includes(error.status)) {
        return listener.onRefused(error.status);
      }
      if (!document.hidden) listener.onConnection(false);
    } finally {
      watchdog.dismiss();
    }
    await (document.hidden ? inSight(POLL_MS) : sleep(Math.min(5000, 250 * 2 ** failures)));
  }
}

/**
 * @callback Source
 * @param {string} path @param {string | undefined} token @param {number} after
 * @param {AbortSignal} signal
 * @returns {Promise<AsyncIterable<GameEvent[]> | GameEvent[][] | null>} null once all is said
 */

/** @type {Source} */
async function listen(path, token, after, signal) {
  const headers = { ...authorization(token), "Last-Event-ID": String(after) };
  const response = await fetch(rooted(`${path}/stream?text=${language}`), {
    headers,
    signal,
    cache: "no-store",
  });
  if (response.status === 204) return null;
  if (!response.ok || !response.body) throw new Problem(response.status, {});
  return batches(response.body);
}

/** @type {Source} */
async function poll(path, token, after) {
  return [
    (await request("GET", `${path}/events?after=${after}&text=${language}`, { token })).events,
  ];
}

/** Waits until the tab is looked at again, or for so long. @param {number} milliseconds */
export function inSight(milliseconds) {
  const signal = AbortSignal.timeout(milliseconds);
  return new Promise((wake) => {
    document.addEventListener("visibilitychange", wake, { signal });
    signal.onabort = wake;
  });
}

/**
 * The whole events in each chunk; none for a heartbeat.
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<GameEvent[]>}
 */
async function* batches(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const messages = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = messages.pop() ?? "";
    yield messages
      .flatMap((message) => message.split("\n"))
      .filter((line) => line.startsWith("data:"))
      .map((line) => JSON.parse(line.slice("data:".length)));
  }
}

/** Aborts a connection that has gone silent, whose network has gone, or that is not wanted. */
export class Watchdog extends AbortController {
  #bark = () => this.abort();
  #timer = setTimeout(this.#bark, SILENCE_MS);

  /** @param {AbortSignal} stop */
  constructor(stop) {
    super();
    const { signal } = this;
    addEventListener("offline", this.#bark, { signal });
    document.addEventListener("visibilitychange", this.#bark, { signal });
    stop.addEventListener("abort", this.#bark, { signal });
  }

  feed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#bark, SILENCE_MS);
  }

  dismiss() {
    clearTimeout(this.#timer);
    this.abort();
  }
}
