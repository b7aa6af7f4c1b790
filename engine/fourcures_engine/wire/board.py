"""The map as JSON."""

from dataclasses import asdict
from typing import Any

from ..content.in_the_lab.lab.sequences import SEQUENCES
from ..core.board import BOARD


def board_to_json() -> dict[str, Any]:
    return {
        "cities": [asdict(city) | {"links": list(city.links)} for city in BOARD.cities.values()],
        "sequences": [
            {"id": name, "allows": list(card.allows), "spots": list(card.spots)}
            for name, card in SEQUENCES.items()
        ],
    }
