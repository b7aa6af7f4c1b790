/** A game's Server-Sent Events, read with `fetch`, since `EventSource` cannot send a token. */

import { authorization, sleep } from "./api.js";
import { rooted } from "./root.js";

/** @import { GameEvent } from "../types.js" */

/** Several heartbeats long: after this much silence the connection is taken for dead. */
const SILENCE_MS = 50_000;

/**
 * @typedef {object} Listener
 * @property {(events: GameEvent[]) => void} onEvents each event once, in order
 * @property {(connected: boolean) => void} onConnection
 * @property {(status: number) => void} onRefused the stream has stopped for good
 */

/**
 * Follows a game from a version on, resuming after every break, until it is over or `stop` fires.
 * @param {string} path
 * @param {{token?: string, after: number, stop: AbortSignal}} from
 * @param {Listener} listener
 */
export async function follow(path, { token, after, stop }, listener) {
  for (let failures = 0; !stop.aborted; failures++) {
    const watchdog = new Watchdog();
    try {
      const response = await fetch(rooted(path), {
        headers: { ...authorization(token), "Last-Event-ID": String(after) },
        signal: AbortSignal.any([stop, watchdog.signal]),
        cache: "no-store",
      });
      if (response.status === 204) return listener.onConnection(true);
      if ([401, 403, 404, 409, 422].includes(response.status)) {
        return listener.onRefused(response.status);
      }
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      listener.onConnection(true);
      for await (const events of batches(response.body)) {
        watchdog.feed();
        failures = 0;
        if (!events.length) continue;
        after = events[events.length - 1].version;
        listener.onEvents(events);
      }
    } catch {
      if (!stop.aborted) listener.onConnection(false);
    } finally {
      watchdog.dismiss();
    }
    await sleep(Math.min(5000, 250 * 2 ** failures));
  }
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

/** Aborts a connection that has gone silent, or whose network has gone. */
class Watchdog extends AbortController {
  #bark = () => this.abort();
  #timer = setTimeout(this.#bark, SILENCE_MS);

  constructor() {
    super();
    addEventListener("offline", this.#bark);
  }

  feed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#bark, SILENCE_MS);
  }

  dismiss() {
    clearTimeout(this.#timer);
    removeEventListener("offline", this.#bark);
  }
}
