/** Requests to the public API. A request that may have been lost is sent again, and counts once. */

import { rooted } from "./root.js";

const ATTEMPTS = 6;

/** A refusal in problem+json, or the code `unreachable`. */
export class Problem extends Error {
  /** @param {number} status @param {{code?: string, detail?: string, params?: object}} body */
  constructor(status, body) {
    super(body.detail ?? `HTTP ${status}`);
    this.status = status;
    this.code = body.code ?? "unknown";
    this.params = body.params ?? {};
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{token?: string, body?: unknown, signal?: AbortSignal}} [options]
 * @returns {Promise<any>} the reply's JSON
 */
export async function request(method, path, { token, body, signal } = {}) {
  const headers = new Headers(authorization(token));
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (method === "POST") headers.set("Idempotency-Key", uuid());
  for (let attempt = 1; ; attempt++) {
    const outcome = await once(path, { method, headers, body: JSON.stringify(body), signal });
    if (!outcome.problem) return outcome.reply;
    if (outcome.retryAfter === undefined || attempt === ATTEMPTS || signal?.aborted)
      throw outcome.problem;
    await sleep(Math.max(outcome.retryAfter * 1000, 250 * 2 ** attempt));
  }
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<{reply?: any, problem?: Problem, retryAfter?: number}>}
 */
async function once(path, init) {
  try {
    const signal = init.signal ?? AbortSignal.timeout(30_000);
    const response = await fetch(rooted(path), { ...init, signal });
    if (response.ok) return { reply: response.status === 204 ? null : await response.json() };
    const problem = new Problem(response.status, await response.json().catch(() => ({})));
    const seconds = Number(response.headers.get("Retry-After"));
    const passing = [429, 502, 503, 504].includes(response.status) && seconds <= 5;
    return { problem, retryAfter: passing ? seconds : undefined };
  } catch {
    return { problem: new Problem(0, { code: "unreachable" }), retryAfter: 0 };
  }
}

/** @param {string | undefined} token @returns {Record<string, string>} */
export const authorization = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** `crypto.randomUUID` is missing on plain HTTP, which is how a home network is reached. */
function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
