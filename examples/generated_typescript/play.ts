// Plays a whole game beside a bot, with types generated from the contract. It follows the game's
// event stream, and resumes it whenever the connection is lost.
//
//     npm install --prefix ../..
//     npx openapi-typescript ../../openapi.yaml --output contract.d.ts
//     npx tsc --strict --skipLibCheck --target es2023 --module nodenext play.ts
//     node play.js http://127.0.0.1:8000

import type { components } from "./contract.js";
import { api, ok } from "./requests.js";

type Event = components["schemas"]["Event"];

const game = ok(await api.POST("/v1/games", { body: { seats: [{}, { bot: "heuristic" }] } }));
const path = { id: game.id };
const me = ok(await api.POST("/v1/games/{id}/seats", { params: { path }, body: { name: "TS" } }));
const headers = { Authorization: `Bearer ${me.token}` };

/** Every event of the game, once each and in order. */
async function* events(): AsyncGenerator<Event> {
  for (let last = 0; ; ) {
    const params = { path, header: { "Last-Event-ID": String(last) } };
    const reply = await api.GET("/v1/games/{id}/stream", { params, headers, parseAs: "stream" });
    if (reply.response.status === 204) return;
    const reader = ok(reply)!.pipeThrough(new TextDecoderStream()).getReader();
    const read = () => reader.read().then(({ value }) => value, () => undefined);
    for (let rest = "", text; (text = await read()); ) {
      const lines = (rest + text).split("\n");
      rest = lines.pop()!;
      for (const line of lines.filter((line) => line.startsWith("data: "))) {
        const event: Event = JSON.parse(line.slice("data: ".length));
        last = event.version;
        yield event;
      }
    }
  }
}

let view = ok(await api.GET("/v1/games/{id}", { params: { path }, headers }));
let count = 0;
for await (const event of events()) {
  count++;
  if (event.type === "outbreak_occurred") console.log(`outbreak ${event.number} in ${event.city}`);
  if (event.version > view.version) {
    view = ok(await api.GET("/v1/games/{id}", { params: { path }, headers }));
  }
  while (view.waiting_for.includes(me.seat)) {
    const body = view.legal[Math.floor(Math.random() * view.legal.length)];
    const params = { path, query: { expected_version: view.version } };
    // A list of commands is played whole or not at all.
    const reply =
      body.type === "drive"
        ? await api.POST("/v1/games/{id}/turns", { params, headers, body: { commands: [body] } })
        : await api.POST("/v1/games/{id}/commands", { params, headers, body });
    if (reply.error?.code === "stale_version") break; // The stream will bring what we missed.
    view = ok(reply);
  }
}
console.log(`game ${game.id} was ${view.status} after ${count} events`);
