"""The planner's CPU a turn in tournaments, beside another version's on the same deals."""

import json
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

import click

from benchmarks.service_rig import earlier_option
from tests.support.services import FOURCURES

GAMES = {
    "Default settings": "--epidemics 4,5,6",
    "Private hands, no talk": "--epidemics 4,5,6 --hands private --talk none",
    "On the Brink": "--epidemics 5,6,7 --expansions on_the_brink",
}


def ms_a_turn(program: Sequence[str], options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        words = f"tournament planner --games 3 --players 2,3,4 --workers 1 --out out {options}"
        subprocess.run([*program, *words.split()], cwd=folder, check=True, capture_output=True)
        (timing,) = json.loads(Path(folder, "out", "standings.json").read_bytes())["timing"]
    return timing["cpu_ms_per_turn"]


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True)
@earlier_option
def main(rounds: int, earlier: str | None) -> None:
    programs = [FOURCURES, *([shlex.split(earlier)] if earlier else [])]
    for name, options in GAMES.items():
        times = [
            [ms_a_turn(program, f"{options} --seed cost-{number}") for program in programs]
            for number in range(rounds)
        ]
        ratio = median(each[0] / each[-1] for each in times)
        beside = f", {ratio:.2f} times the earlier version's" if earlier else ""
        print(f"{name}: {mean(each[0] for each in times):.1f} ms a turn{beside}")


if __name__ == "__main__":
    main()
