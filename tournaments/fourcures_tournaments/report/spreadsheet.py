"""`standings.csv`: a row for each team, then one for each team in each setting."""

import csv
import io
from collections.abc import Mapping
from typing import Any

_FIGURES = ("games", "wins", "win_rate", "low", "high", "mean_cures", "mean_outbreaks", "forfeits")
_LOSSES = ("outbreaks", "cubes", "cards")
# With their full-width forms, which spreadsheets in East Asian locales also take as formulas.
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def standings_csv(standings: Mapping[str, Any]) -> str:
    teams = standings["teams"]
    rows = [(team["team"], "all", team) for team in teams]
    if len(teams[0]["by_setting"]) > 1:
        rows += [
            (team["team"], row["setting"], row) for team in teams for row in team["by_setting"]
        ]
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(["team", "setting", *_FIGURES, *(f"lost_to_{cause}" for cause in _LOSSES)])
    for team, setting, row in rows:
        figures = (round(row[name], 6) for name in _FIGURES)
        writer.writerow([as_text(team), setting, *figures, *map(row["losses"].get, _LOSSES)])
    return out.getvalue()


def as_text(cell: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run as a formula.

    That includes what follows a semicolon, since that starts a new cell in many locales.
    """
    return ";".join(
        f"'{part}" if part.lstrip(' \t\n"').startswith(_FORMULA_STARTS) else part
        for part in cell.split(";")
    )
