/** Reads the address, and shows the lobby, a game, a real table's form, the tournaments or one. */

import { Problem } from "./lib/api.js";
import { loadCatalogue } from "./lib/catalogue.js";
import { h } from "./lib/dom.js";
import { knownGames } from "./lib/memory.js";
import { explanation } from "./lib/problems.js";
import { ownPath, rooted } from "./lib/root.js";
import { loadLanguage, preferredLanguage, t } from "./lib/words.js";
import { loadBoard } from "./map/board.js";
import { showPage } from "./pages/frame.js";

const root = /** @type {Element} */ (document.getElementById("page"));
const [, kind, id, , game] = ownPath().split("/");

try {
  await Promise.all([loadLanguage(preferredLanguage()), loadBoard(), loadCatalogue()]);
  if (kind === "games") await (await import("./pages/game.js")).showGame(root, id);
  else if (kind === "tournaments" && game)
    await (await import("./pages/game.js")).showReplay(root, id, game);
  else if (kind === "tournaments" && id)
    await (await import("./pages/tournaments/tournament.js")).showTournament(root, id);
  else if (kind === "tournaments")
    await (await import("./pages/tournaments/list.js")).showTournaments(root);
  else if (kind === "real-table")
    await (await import("./pages/real/real-table.js")).showRealTable(root);
  else await (await import("./pages/lobby/lobby.js")).showLobby(root);
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  showPage(root, () => failure(error));
}

/** @param {Problem} problem */
function failure(problem) {
  const missing = problem.status === 404;
  const removed = missing && kind === "games" && (history.state?.opened || id in knownGames());
  return h(
    "section.sheet.stack.failure",
    null,
    h("h1", null, t(removed ? "removed" : missing ? "not_found" : "failed")),
    h("p", null, missing && !removed ? t("not_found_note") : explanation(problem)),
    h(
      "a.button.primary",
      { href: missing ? rooted("/") : location.pathname },
      t(missing ? "to_lobby" : "retry"),
    ),
  );
}
