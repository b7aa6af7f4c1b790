"""Where a sweep's points go in its chart, in percent of the plot."""

from collections.abc import Mapping
from typing import Any

Json = Mapping[str, Any]
_MARGIN = 6
_CLOSEST = 7


def sweep_chart(sweep: Json, by_name: Mapping[str, Json], top: float) -> Json:
    """`top` is the win rate at the upper edge."""
    values = list(dict.fromkeys(p["value"] for line in sweep["series"] for p in line["points"]))
    places, is_to_scale = _places(values)

    def y(rate: float) -> float:
        return round(100 * (1 - rate / top), 2)

    def point(given: Json, nudge: float) -> Json:
        team = by_name[given["team"]]
        heights = {name: y(team[name]) for name in ("win_rate", "low", "high")}
        return {"x": round(places[given["value"]] + nudge, 2), "team": team, **heights}

    count = len(sweep["series"])
    series = [
        {
            "name": line["name"],
            # Side by side, so that no interval hides another.
            "points": [point(p, (n - (count - 1) / 2) * min(1, 4 / count)) for p in line["points"]],
        }
        for n, line in enumerate(sweep["series"])
    ]
    return {
        "parameter": sweep["parameter"],
        "ticks": places,
        "series": series,
        "to_scale": is_to_scale,
    }


def _places(values: list[Any]) -> tuple[dict[Any, float], bool]:
    """To scale where that leaves room for the labels, and else evenly spaced."""
    width, is_numeric = 100 - 2 * _MARGIN, not any(isinstance(value, str) for value in values)
    if is_numeric and len(values := sorted(values)) > 1:
        shares = [width * (value - values[0]) / (values[-1] - values[0]) for value in values]
        if all(b - a >= _CLOSEST for a, b in zip(shares, shares[1:], strict=False)):  # noqa: RUF007
            return {v: round(_MARGIN + x, 2) for v, x in zip(values, shares, strict=True)}, True
    step = width / max(1, len(values) - 1)
    return {value: round(_MARGIN + n * step, 2) for n, value in enumerate(values)}, not is_numeric
