// Plays a Lab game through openapi-generator's `typescript-fetch` client.

import * as api from "./index";

declare const process: { argv: string[] };

async function play(basePath: string, options: string) {
  const anybody = new api.Configuration({ basePath });
  const games = new api.GamesApi(anybody);
  const gameRequest = api.GameRequestFromJSON(JSON.parse(options));
  const { id } = await games.createGame({ gameRequest });
  const seatRequest = { name: "TypeScript" };
  const { token } = await new api.SeatsApi(anybody).takeSeat({ id, seatRequest });
  const me = new api.Configuration({ basePath, accessToken: token });
  const watch = new api.WatchApi(me);
  let view = await watch.getGame({ id });
  if (!view.lab?.lines[0]?.spots.length || view.lab.lines[1] !== null) throw new Error("no lab");
  while (view.status === api.Status.Playing) {
    const command = view.legal[view.version % view.legal.length];
    view = view.waitingFor.includes(view.you ?? -1)
      ? await new api.PlayApi(me).sendCommand({ id, command })
      : await watch.getGame({ id, after: view.version, wait: 30 });
  }
  const events: api.Event[] = [];
  while (events.length < view.version) {
    events.push(...(await watch.listEvents({ id, after: events.length })).events);
  }
  const modelRecord = await games.getRecord({ id });
  const deck = modelRecord.options.position?.infectionDeck;
  if (!deck?.includes(api.InfectionDeckEntry.REST_OF_DECK)) throw new Error("no rest of the deck");
  await games.importRecord({ modelRecord });
  console.log(`game ${id} was ${view.status} after ${events.length} events`);
}

void play(process.argv[2], process.argv[3]);
