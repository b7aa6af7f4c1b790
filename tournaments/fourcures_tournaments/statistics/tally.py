"""Counting results, one whole deal at a time and in order. Its size does not grow with them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, Self

from ..schedule import rival
from ..schedule.plan import Plan
from .sprt import Sprt

Result = Mapping[str, Any]
"""A line of `games.jsonl`, less its record."""

TALLY_FORMAT = 2
RIVAL_GAMES, RIVAL_WINS, RIVAL_FORFEITS = (
    f"{rival.FIELD} {count}" for count in ("games", "wins", "forfeits")
)
SEAT_CONDITIONS = ("hidden_hand", "stand_ins")
_DIFFERING_KEPT = 3000
_FORFEITS_KEPT = 3


class Tally:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.pairs = list(combinations(range(len(plan.teams)), 2))
        self.deals = 0
        self.sprt = Sprt()
        self.differing: list[list[list[int]]] = [[] for _ in self.pairs]
        """For each pair, its first deals with one winner, as [game won, game lost]."""
        self.forfeits: list[dict[str, Any]] = []
        """The first few of each bot and kind."""
        self._counters: defaultdict[tuple[Any, ...], Counter[Any]] = defaultdict(Counter)

    def of_setting(self, team: int, setting: int) -> Counter[str]:
        return self._counters["setting", team, setting]

    def of_role(self, team: int, role: str) -> Counter[bool]:
        """Games with that role at the table, by whether they were won."""
        return self._counters["role", team, role]

    def cures(self, team: int) -> Counter[int]:
        return self._counters["cures", team]

    def wins_per_deal(self, team: int) -> Counter[int]:
        return self._counters["wins", team]

    def differences(self, first: int, second: int) -> Counter[int]:
        return self._counters["differences", first, second]

    def cure_differences(self, first: int, second: int) -> Counter[int]:
        return self._counters["cure differences", first, second]

    def actions(self, team: int) -> Counter[str]:
        """By what they were spent on. Under `games` is in how many games they were counted."""
        return self._counters["actions", team]

    def clock(self, bot: str) -> Counter[str]:
        return self._counters["clock", bot]

    def forfeit_kinds(self, bot: str) -> Counter[str]:
        return self._counters["forfeits", bot]

    @property
    def games(self) -> int:
        return self.deals * self.plan.games_per_deal

    @property
    def finished(self) -> bool:
        return self.deals == self.plan.games or self.sprt.answer is not None

    def add_deal(self, results: Sequence[Result]) -> None:
        """Takes the next deal's games, in the schedule's order."""
        teams, size = len(self.plan.teams), self.plan.variants
        for index, result in enumerate(results):
            self._add_game(index % teams, index // teams, result)
        for start in range(0, len(results), teams * size):
            self._compare(results[start : start + teams * size])
        self.deals += 1
        if self.plan.sprt:
            shares = {gap / size: count for gap, count in sorted(self.differences(0, 1).items())}
            self.sprt.update(shares, self.plan.sprt_margin)

    def _add_game(self, team: int, setting: int, result: Result) -> None:
        counts, won = self.of_setting(team, setting), self._is_won(result)
        counts["games"] += 1
        counts["wins" if won else result["loss"] or "forfeits"] += 1
        if result["loss"]:
            counts[f"turns until {result['loss']}"] += result["turns"]
        if rival.WON in result:
            counts[RIVAL_GAMES] += 1
            counts[RIVAL_WINS] += result[rival.WON]
            counts[RIVAL_FORFEITS] += won and result["status"] != "won"
        if "actions" in result:
            self.actions(team).update(result["actions"], games=1)
        counts["all_cures"] += result["cures"]
        counts["all_outbreaks"] += result["outbreaks"]
        self.cures(team)[result["cures"]] += 1
        for seat in result["seats"]:
            self.of_role(team, seat["role"])[won] += 1
            clock = self.clock(seat["bot"])
            for name in ("moves", "turns", "seconds", "cpu_seconds", *SEAT_CONDITIONS):
                clock[name] += seat.get(name) or 0
            clock["slowest"] = max(clock["slowest"], seat["slowest"])
        if forfeit := result["forfeit"]:
            kinds = self.forfeit_kinds(forfeit["bot"])
            kinds[forfeit["kind"]] += 1
            if kinds[forfeit["kind"]] <= _FORFEITS_KEPT:
                self.forfeits.append({"game": result["game"], "team": result["team"], **forfeit})

    def _compare(self, results: Sequence[Result]) -> None:
        """Takes the games that share one seed."""
        teams = len(self.plan.teams)
        games = [results[team::teams] for team in range(teams)]
        won = [[self._is_won(game) for game in own] for own in games]
        wins = [sum(own) for own in won]
        cures = [sum(game["cures"] for game in own) for own in games]
        for team in range(teams):
            self.wins_per_deal(team)[wins[team]] += 1
        for (first, second), kept in zip(self.pairs, self.differing, strict=True):
            self.differences(first, second)[wins[first] - wins[second]] += 1
            self.cure_differences(first, second)[cures[first] - cures[second]] += 1
            for place, (one, other) in enumerate(zip(games[first], games[second], strict=True)):
                if won[first][place] != won[second][place]:
                    winner, loser = (one, other) if won[first][place] else (other, one)
                    self._counters["alone", first, second][winner is one] += 1
                    if len(kept) * len(self.pairs) < _DIFFERING_KEPT:
                        kept.append([winner["game"], loser["game"]])

    @staticmethod
    def _is_won(result: Result) -> bool:
        """A forfeit is a loss for the side that made it."""
        if rival.WON in result and result["forfeit"]:
            return not result[rival.WON]
        return bool(result["status"] == "won")

    def won_alone(self, first: int, second: int) -> tuple[int, int]:
        """The games that only the first team won, and those that only the second did."""
        alone = self._counters["alone", first, second]
        return alone[True], alone[False]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": TALLY_FORMAT,
            "deals": self.deals,
            "sprt": self.sprt.ratios,
            "differing": self.differing,
            "forfeits": self.forfeits,
            "counters": [[key, list(counts.items())] for key, counts in self._counters.items()],
        }

    @classmethod
    def from_json(cls, plan: Plan, data: Mapping[str, Any]) -> Self:
        tally = cls(plan)
        tally.deals, tally.sprt = data["deals"], Sprt(data["sprt"])
        tally.differing, tally.forfeits = data["differing"], data["forfeits"]
        for key, counts in data["counters"]:
            tally._counters[tuple(key)] = Counter(dict(counts))
        return tally
