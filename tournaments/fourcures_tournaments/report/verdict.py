"""The verdict in the report's language. The standings hold it in English."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .language import Language
from .wording import percent, points

Json = Mapping[str, Any]


def verdict(standings: Json, pairs: Sequence[Json], words: Language) -> str:
    if words.code == "en":
        return str(standings["verdict"])
    if (status := standings.get("status", "finished")) != "finished":
        return words.phrase(f"no_verdict.{status}")
    sentences = list(_findings(standings, pairs, words))
    if forfeits := sum(team["forfeits"] for team in standings["teams"]):
        sentences.append(words.phrase("verdict.forfeits", count=forfeits))
    return " ".join(sentences)


def _findings(standings: Json, pairs: Sequence[Json], words: Language) -> Iterator[str]:
    leader = standings["teams"][0]
    team = leader["team"]
    if not pairs:
        rate, interval = words.figure(percent(leader["win_rate"])), words.span(leader, percent)
        yield words.phrase("verdict.alone", team=team, rate=rate, interval=interval)
        return
    rivals = [row["second"] for row in pairs if row["first"] == team and row["better"] != team]
    if rivals:
        yield words.phrase("verdict.close", teams=words.comma.join([team, *rivals]))
    else:
        yield words.phrase("is_best", team=team)
    closest = pairs[0]
    lead, interval = words.figure(points(closest["difference"])), words.span(closest, points)
    other = closest["second"]
    yield words.phrase("verdict.lead", team=team, other=other, points=lead, interval=interval)
    if len(rivals) == 1 and (curer := closest.get("cures", {}).get("better")):
        yield words.phrase("verdict.cures", team=curer)
