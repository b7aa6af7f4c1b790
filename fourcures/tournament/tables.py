"""The final standings in a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fourcures.cli.terminal import printable
from fourcures_bots.arena import wording as w

Json = Mapping[str, Any]
_COMPARISONS_SHOWN = 15
_WIDTH_IN_A_FILE = 200


def as_text(text: str) -> Text:
    """Neither markup nor anything that a terminal would act on."""
    return Text(printable(text.replace("\n", " ")))


def print_standings(standings: Json, folder: Path) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_FILE
    teams = standings["teams"]
    headings = ["Won", "Win rate", "95% interval", "Cures", "Outbreaks"]
    _print_table(console, ["Team"], [*headings, "Forfeits"], map(_team, teams))
    if len(teams[0]["by_setting"]) > 1:
        rows = [
            [row["setting"], team["team"], *_figures(row)]
            for setting in zip(*(team["by_setting"] for team in teams), strict=True)
            for team, row in zip(teams, setting, strict=True)
        ]
        _print_table(console, ["Setting", "Team"], headings[:3], (row[:5] for row in rows))
    if comparisons := standings["comparisons"]:
        headings = ["Points", "95% interval", "p", "Verdict"]
        shown = map(_comparison, comparisons[:_COMPARISONS_SHOWN])
        _print_table(console, ["Team", "Against"], headings, shown)
        if len(comparisons) > _COMPARISONS_SHOWN:
            console.print(f"The report has all {len(comparisons)} comparisons.\n")
    headings = ["ms a move", "Slowest, ms", "CPU ms a turn"]
    _print_table(console, ["Bot"], headings, map(_timing, standings["timing"]))
    for row in standings["forfeits"]:
        first = row["examples"][0]
        sentence = f"{row['bot']} forfeited {w.counted(row['count'], 'game')} ({row['kind']})."
        example = f"In game {first['game']} it {first['reason']}"
        console.print(as_text(f"{sentence} {example}"), style="yellow", soft_wrap=True)
    console.print(as_text(standings["verdict"]), style="bold", soft_wrap=True)
    console.print(as_text(f"The report is {folder / 'report.html'}"), soft_wrap=True)


def _print_table(
    console: Console, names: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]
) -> None:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(as_text, row))
    console.print(table)
    console.line()


def _figures(row: Json) -> list[str]:
    return [
        f"{row['wins']:,}/{row['games']:,}",
        w.percent(row["win_rate"]),
        w.rate_interval(row),
        f"{row['mean_cures']:.2f}",
        f"{row['mean_outbreaks']:.2f}",
    ]


def _team(team: Json) -> list[str]:
    return [team["team"], *_figures(team), f"{team['forfeits']:,}"]


def _comparison(row: Json) -> list[str]:
    return [
        row["first"],
        row["second"],
        w.points(row["difference"]),
        w.points_interval(row),
        w.p_value(row["p_adjusted"]),
        "better" if row["better"] else "too close",
    ]


def _timing(row: Json) -> list[str]:
    names = ("ms_per_move", "slowest_move_ms", "cpu_ms_per_turn")
    return [row["bot"], *(w.milliseconds(row[name]) for name in names)]
