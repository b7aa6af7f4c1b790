"""The map as JSON."""

from dataclasses import asdict
from typing import Any

from ..core.board import BOARD


def board_to_json() -> dict[str, Any]:
    return {
        "cities": [asdict(city) | {"links": list(city.links)} for city in BOARD.cities.values()]
    }
