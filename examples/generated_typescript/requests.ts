// A typed client of the service that the command line names. It outlasts a lost connection.

import createClient from "openapi-fetch";
import type { components, paths } from "./contract.js";

type Problem = components["schemas"]["Problem"];
declare const process: { argv: string[] };

const pause = () => new Promise((resume) => setTimeout(resume, 500));

/** Sends a request until it is answered. With an idempotency key, that is always safe. */
async function persistently(request: Request): Promise<Response> {
  if (request.method === "POST") request.headers.set("Idempotency-Key", crypto.randomUUID());
  for (let attempt = 0; attempt < 60; attempt++) {
    const reply = await fetch(request.clone()).catch(() => null);
    if (reply && reply.status !== 429 && reply.status !== 503) return reply;
    await pause();
  }
  throw new Error("the service is away");
}

export function ok<Data>({ data, error }: { data?: Data; error?: Problem }): Data {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

export const api = createClient<paths>({ baseUrl: process.argv[2], fetch: persistently });
