"""The heuristic's wins in each kind of game, as the tables of docs/bots.md.

    python -m benchmarks.heuristic [GAMES] [SEED]

The default seed is for reporting: tune on another.
"""

import sys
from collections import Counter
from typing import Any

from fourcures import play
from fourcures_tournaments.statistics.inference import wilson

BRINK = {"expansions": ["on_the_brink"]}
LAB = {"expansions": ["on_the_brink", "in_the_lab"]}
GAMES: dict[str, tuple[int, dict[str, Any]]] = {
    "Base game": (2, {}),
    "Base game, three seats": (3, {}),
    "Base game, four seats": (4, {}),
    "Base game, 5 epidemics": (2, {"epidemics": 5}),
    "Base game, 6 epidemics": (2, {"epidemics": 6}),
    "Base game, 5 epidemics, private hands and no talk": (2, {"epidemics": 5, "talk": "none"}),
    "On the Brink": (2, BRINK),
    "Virulent Strain": (2, BRINK | {"challenges": ["virulent_strain"]}),
    "Mutation": (2, BRINK | {"challenges": ["mutation"]}),
    "Virulent Strain and Mutation": (2, BRINK | {"challenges": ["virulent_strain", "mutation"]}),
    "In the Lab": (2, LAB),
    "Worldwide Panic": (2, LAB | {"challenges": ["worldwide_panic"]}),
    "The Lab challenge": (2, LAB | {"challenges": ["lab"]}),
    "Solo": (1, LAB | {"mode": "solo"}),
    "Solo, with the Lab challenge": (1, LAB | {"mode": "solo", "challenges": ["lab"]}),
}
AGAINST_HIM = BRINK | {
    "challenges": ["bio_terrorist"],
    "seats": [{}, {}, {"role": "bio_terrorist"}],
}


def winners(bots: list[str], options: dict[str, Any], games: int, seed: str) -> Counter[int]:
    """How often each seat won."""
    played = (play(bots, seed=f"{seed} {deal}", **options) for deal in range(games))
    return Counter(seat for game in played for seat in game.view().winners or ())


def share(wins: int, games: int) -> str:
    rate, low, high = wilson(wins / games, games)
    return f"{rate:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def main(games: int = 200, seed: str = "report") -> None:
    print("| Game | Won |\n|---|---|")
    for name, (seats, options) in GAMES.items():
        won = winners(["heuristic"] * seats, options, games, seed)
        print(f"| {name} | {share(won[0], games)} |", flush=True)
    print("\n| The Bio-Terrorist is | The players won | He won |\n|---|---|---|")
    for rival in ("random", "heuristic"):
        won = winners(["heuristic", "heuristic", rival], AGAINST_HIM, games, seed)
        print(f"| `{rival}` | {share(won[0], games)} | {share(won[2], games)} |", flush=True)


if __name__ == "__main__":
    main(*(kind(text) for kind, text in zip((int, str), sys.argv[1:], strict=False)))
