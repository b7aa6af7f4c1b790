// Starts a competition, enters it with a bot that runs here, and plays its final.
// Generate the types and compile it as play.ts says. Then: node compete.js http://127.0.0.1:8000

import type { components } from "./contract.js";
import { api, ok } from "./requests.js";

const options = { open: true, teams: ["random"], games: 4, move_seconds: 60 };
let competition = ok(await api.POST("/v1/tournaments", { body: options }));
const params = { path: { id: competition.id } };
const invitation = competition.invitation!;
const name = `typescript-${crypto.randomUUID().slice(0, 6)}`;
const { token } = ok(await api.POST("/v1/entrants", { body: { name, invitation } }));
const entry = { invitation, entrant_token: token };
ok(await api.POST("/v1/tournaments/{id}/entries", { params, body: entry }));
ok(await api.POST("/v1/tournaments/{id}/close", { params }));

const headers = { Authorization: `Bearer ${token}` };
let answers: components["schemas"]["Answer"][] = [];
while (competition.status === "running") {
  const reply = ok(await api.POST("/v1/decisions", { headers, body: { answers, wait: 1 } }));
  answers = reply.decisions.map(({ id, view, rng_seed }) => ({
    id,
    commands: [view.legal[rng_seed % view.legal.length]],
  }));
  if (!answers.length) competition = ok(await api.GET("/v1/tournaments/{id}", { params }));
}
console.log(competition.standings?.verdict);
console.log(`tournament ${competition.id}`);
