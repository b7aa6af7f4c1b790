/** The front page: a new game, one's own games, open tables, tournaments, and opening a record. */

import { Problem, request } from "../lib/api.js";
import { h, update } from "../lib/dom.js";
import { gamePage, gamePath, host, offeredBots } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { forgetGame, knownGames } from "../lib/memory.js";
import { attempt, notify } from "../lib/notices.js";
import { rooted } from "../lib/root.js";
import { comma, t } from "../lib/words.js";
import { backdrop } from "../map/backdrop.js";
import { framed, keepDrawn, poll } from "./frame.js";
import { NewGame } from "./new-game.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { FieldEvent } from "../lib/forms.js" */
/** @import { View } from "../types.js" */
/** @typedef {{id: string, status: string, teams: string[], progress: {played: number, total: number}}} Listing */

const OWN_GAMES_SHOWN = 6;

/** @param {Element} root */
export async function showLobby(root) {
  /** @type {{own: View[], listed: View[], tournaments: Listing[]}} */
  const lists = { own: [], listed: [], tournaments: [] };
  const draw = () =>
    update(
      root,
      framed(
        h(
          "div.hero",
          null,
          backdrop(),
          h("div.pitch", null, h("h1", null, t("headline")), h("p", null, t("pitch"))),
          newGame.form(),
        ),
        h(
          "div.shelves",
          null,
          shelf("your_games", lists.own.map(gameLine), recordOpener()),
          shelf("open_tables", lists.listed.map(gameLine)),
          shelf("tournaments", lists.tournaments.map(tournamentLine)),
        ),
      ),
    );
  const newGame = new NewGame(await offeredBots(), draw);
  const loadShared = async () => {
    lists.listed = (await request("GET", "/v1/games")).games;
    // An operator may have switched tournaments off.
    lists.tournaments =
      (await request("GET", "/v1/tournaments").catch(() => null))?.tournaments ?? [];
    draw();
  };
  keepDrawn(draw);
  poll(loadShared, 5);
  lists.own = await ownGames();
  await attempt(loadShared);
}

/** @returns {Promise<View[]>} */
async function ownGames() {
  const recent = Object.entries(knownGames())
    .sort(([, a], [, b]) => (b.visited ?? 0) - (a.visited ?? 0))
    .slice(0, OWN_GAMES_SHOWN);
  const views = recent.map(([id]) =>
    request("GET", gamePath(id)).catch((error) => {
      if (error instanceof Problem && error.status === 404) forgetGame(id);
    }),
  );
  return (await Promise.all(views)).filter(Boolean);
}

/** @param {string} name @param {Child[]} lines @param {Child} [extra] */
function shelf(name, lines, extra) {
  const content = lines.length ? h("ul", null, lines) : h("p.muted", null, t(`${name}.none`));
  return h("section.stack.shelf", { "data-key": name }, h("h2", null, t(name)), content, extra);
}

/** @param {string} href @param {Child} title @param {string} detail @param {Child} tag */
const line = (href, title, detail, tag) =>
  h(
    "li",
    null,
    h("a.line", { href }, h("span.grow", null, h("b", null, title), h("small", null, detail)), tag),
  );

/** @param {View} game */
function gameLine({ id, seats, status, turn, options }) {
  const open = seats.filter((seat) => seat.open).length;
  const names = seats
    .filter((seat) => !seat.open)
    .map(({ name, bot }) => name ?? bot ?? t("guest"));
  const detail = [t(`level.${options.epidemics}`), turn > 0 && t("turn", { turn })].filter(Boolean);
  const tone = open || status === "won" ? "good" : status === "lost" && "bad";
  const tag = h(
    "span.tag",
    { class: tone },
    open ? t("open_seats", { count: open }) : t(`status.${status}`),
  );
  return line(gamePage(id), names.join(comma()) || t("new_game"), detail.join(" · "), tag);
}

/** @param {Listing} tournament */
function tournamentLine({ id, status, teams, progress }) {
  const tag = h("span.tag", null, t(`status.${status}`));
  return line(
    rooted(`/tournaments/${encodeURIComponent(id)}`),
    teams.join(comma()),
    t("played", progress),
    tag,
  );
}

function recordOpener() {
  /** @param {FieldEvent} event */
  const onchange = async ({ target }) => {
    const [file] = target.files ?? [];
    target.value = "";
    if (!file) return;
    const record = await parsed(file);
    if (record === undefined) return notify(t("not_a_record", { name: file.name }), "bad");
    await attempt(async () => location.assign(gamePage((await host("/v1/records", record)).id)));
  };
  const chooser = h("input.unseen", { type: "file", accept: ".json,application/json", onchange });
  return h("label.button.upload", { "data-key": "upload" }, icon("upload"), t("upload"), chooser);
}

/** A file's JSON, also as Windows saves it; undefined if it holds none. @param {File} file */
async function parsed(file) {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const little = bytes[0] === 0xff || bytes[1] === 0;
    const big = bytes[0] === 0xfe || bytes[0] === 0;
    return JSON.parse(
      new TextDecoder(little ? "utf-16le" : big ? "utf-16be" : "utf-8").decode(bytes),
    );
  } catch {
    return undefined;
  }
}
