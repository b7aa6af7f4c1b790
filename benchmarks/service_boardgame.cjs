// boardgame.io's in-memory server with the least rules there are and a state of our size, and a load generator for it.
//   serve PORT             prints "ready"
//   play PORT CONNECTIONS  for each line of seconds on stdin, prints the moves made in that time
const readline = require("node:readline");
const { Server } = require("boardgame.io/server");
const { io } = require("socket.io-client");

const MOVES_A_GAME = 200;
const [mode, port, connections] = process.argv.slice(2);
const url = `http://127.0.0.1:${port}`;

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) });
  return reply.json();
}

// Resolves to a function that makes the match's next move, and tells whether any are left.
async function openMatch() {
  const { matchID } = await post("/games/count/create", { numPlayers: 2 });
  const seat = { playerID: "0", playerName: "bench" };
  const { playerCredentials: credentials } = await post(`/games/count/${matchID}/join`, seat);
  const socket = io(`${url}/count`, { transports: ["websocket"], forceNew: true });
  const next = (event) => new Promise((resolve) => socket.once(event, resolve));
  socket.emit("sync", matchID, "0", credentials, 2);
  await next("sync");
  let made = 0;
  return async () => {
    const payload = { type: "add", args: [], playerID: "0", credentials };
    socket.emit("update", { type: "MAKE_MOVE", payload }, made, matchID, "0");
    await next("update");
    if (++made === MOVES_A_GAME) socket.close();
    return made < MOVES_A_GAME;
  };
}

async function play() {
  const matches = [];
  for await (const seconds of readline.createInterface({ input: process.stdin })) {
    while (matches.length < 4 * connections) matches.push(await openMatch());
    const started = performance.now();
    let moves = 0;
    const player = async () => {
      while (matches.length && performance.now() < started + 1000 * seconds) {
        const move = matches.shift();
        if (await move()) matches.unshift(move);
        moves++;
      }
    };
    await Promise.all(Array.from({ length: Number(connections) }, player));
    console.log(moves, (performance.now() - started) / 1000);
  }
  process.exit();
}

function serve() {
  const add = ({ G }) => void G.count++;
  const game = { name: "count", setup: () => ({ ...JSON.parse(process.env.VIEW), count: 0 }), moves: { add } };
  Server({ games: [game], origins: false }).run({ port: { port, host: "127.0.0.1" } }, () =>
    console.log("ready"),
  );
}

({ serve, play })[mode]();
