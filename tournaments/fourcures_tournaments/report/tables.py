"""The final standings in a terminal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from fourcures_engine.messages.printable import printable

from ..schedule import rival
from . import wording as w
from .language import Language

Json = Mapping[str, Any]
_COMPARISONS_SHOWN = 15
_WIDTH_IN_A_FILE = 200


def as_text(text: str) -> Text:
    """Neither markup nor anything that a terminal would act on."""
    return Text(printable(text.replace("\n", " ")))


def tell(console: Console, text: str, style: str | None = None) -> None:
    console.print(as_text(text), style=style, soft_wrap=True)


def print_standings(manifest: Json, standings: Json, folder: Path) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_FILE
    teams = standings["teams"]
    rate = ["Won", "Win rate", "95% interval"]
    _print_table(console, ["Team", *rate, "Cures", "Outbreaks", "Forfeits"], map(_team, teams))
    if len(teams[0]["by_setting"]) > 1:
        _print_table(console, ["Setting", *rate], _by_setting(teams))
    if comparisons := standings["comparisons"]:
        headings = ["Team", "Points", "95% interval", "p", "Verdict"]
        _print_table(console, headings, _head_to_head(comparisons, _on_wins))
        if "cures" in comparisons[0]:
            headings = ["Team", "Cures a game", "95% interval", "p", "Verdict"]
            _print_table(console, headings, _head_to_head(comparisons, _on_cures))
        if len(comparisons) > _COMPARISONS_SHOWN:
            console.print(f"The report has all {len(comparisons)} comparisons.\n")
    if side := standings.get(rival.FIELD):
        rows = ([row["team"], *_rate(row)] for row in side["against"])
        _print_table(console, [f"{rival.NAME} {side['bot']} against", *rate], rows)
    labels = standings.get("labels", {})
    headings = ["Bot", "ms a move", "Slowest, ms", "CPU ms a turn"]
    _print_table(console, headings, (_timing(row, labels) for row in standings["timing"]))
    for row in standings["forfeits"]:
        first = row["examples"][0]
        bot = labels.get(row["bot"], row["bot"])
        sentence = f"{bot} forfeited {w.counted(row['count'], 'game')} ({row['kind']})."
        example = f"In game {first['game']} it {first['reason']}"
        tell(console, f"{sentence} {example}", "yellow")
    for row in manifest.get("skipped", ()):
        cause = row["reason"].partition("\n")[0]
        sentence = f"Skipped {', '.join(row['teams'])}: {cause}"
        tell(console, sentence, "yellow")
    tell(console, standings["verdict"], "bold")
    for sentence in Language("en").conditions(standings):
        tell(console, sentence)
    if manifest.get("grown"):
        tell(console, w.growth(manifest["grown"]))
    tell(console, f"The report is {folder / 'report.html'}")


def _print_table(console: Console, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False, show_edge=False)
    table.add_column(as_text(headings[0]), overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(as_text, row))
    console.print(table)
    console.line()


def _rate(row: Json) -> list[str]:
    return [f"{row['wins']:,}/{row['games']:,}", w.percent(row["win_rate"]), w.rate_interval(row)]


def _team(team: Json) -> list[str]:
    means = (f"{team[name]:.2f}" for name in ("mean_cures", "mean_outbreaks"))
    return [team["team"], *_rate(team), *means, f"{team['forfeits']:,}"]


def _by_setting(teams: Sequence[Json]) -> Iterator[list[str]]:
    for rows in zip(*(team["by_setting"] for team in teams), strict=True):
        if len(teams) == 1:
            yield [rows[0]["setting"], *_rate(rows[0])]
            continue
        yield [rows[0]["setting"]]
        for team, row in zip(teams, rows, strict=True):
            yield [f"  {team['team']}", *_rate(row)]


def _head_to_head(pairs: Sequence[Json], cells: Callable[[Json], list[str]]) -> Iterator[list[str]]:
    for first, rows in groupby(pairs[:_COMPARISONS_SHOWN], itemgetter("first")):
        yield [first]
        yield from ([f"  against {row['second']}", *cells(row)] for row in rows)


def _on_wins(row: Json) -> list[str]:
    figures = w.points(row["difference"]), w.points_interval(row), w.p_value(row["p_adjusted"])
    return [*figures, "better" if row["better"] else "too close"]


def _on_cures(row: Json) -> list[str]:
    cures = row["cures"]
    figures = w.cures(cures["difference"]), w.cures_interval(cures), w.p_value(cures["p_adjusted"])
    return [*figures, w.cures_verdict(row)]


def _timing(row: Json, labels: Mapping[str, str]) -> list[str]:
    names = ("ms_per_move", "slowest_move_ms", "cpu_ms_per_turn")
    return [labels.get(row["bot"], row["bot"]), *(w.milliseconds(row[name]) for name in names)]
