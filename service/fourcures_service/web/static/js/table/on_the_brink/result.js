/** The result of a game with purple. Its `status` speaks for the players, and not for their rival. */

import { winningSide } from "../../lib/games.js";
import { t } from "../../lib/words.js";
import { SLOTS } from "../refinements.js";

SLOTS.result.push((result, { status, diseases }) =>
  status === "won" && diseases.purple === "active"
    ? { ...result, cause: t("won_uncured") }
    : result,
);

SLOTS.result.push((result, view) => {
  const { winners, you } = view;
  const side = winningSide(view);
  if (!side) return result;
  const verdict = t(`winner.${side}`);
  const cause = [result.cause, side !== "players" && t(`winner.${side}.why`)]
    .filter(Boolean)
    .join(" ");
  if (you === null) return { ...result, title: verdict, cause };
  const tone = winners?.includes(you) ? "won" : "lost";
  return { ...result, tone, title: t(`result.${tone}`), cause: `${verdict} · ${cause}` };
});
