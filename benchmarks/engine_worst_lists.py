"""The longest `legal` lists: Remote Treatment and Rapid Vaccine Deployment on a crowded board."""

import time
from collections.abc import Iterator
from typing import Any

import orjson

from benchmarks.yardstick import yardstick
from fourcures import BOARD, Game, commands
from fourcures_engine.wire.views import view_to_json

CITIES = sorted(BOARD.cities)
BLACK = [city for city in CITIES if BOARD.cities[city].color == "black"]


def game_with(card: str, cubes: dict[str, dict[str, int]]) -> Game:
    seats = [{"role": "generalist", "hand": [card, *BLACK[:5]]}, {"role": "researcher"}]
    position: dict[str, Any] = {"seats": seats, "cubes": cubes}
    return Game(expansions=["on_the_brink"], challenges=["mutation"], position=position)


def cases() -> Iterator[tuple[str, Game]]:
    usual = {city: {BOARD.cities[city].color: 2} for city in CITIES[::2]}
    yield "Remote Treatment, 48 cubes in 24 cities", game_with("remote_treatment", usual)
    every = {city: dict.fromkeys(BOARD.colors[n % 2 :: 2], 1) for n, city in enumerate(CITIES)}
    for city in CITIES[:12]:
        every[city]["purple"] = 1
    yield "Remote Treatment, all 108 cubes apart", game_with("remote_treatment", every)
    nearest = sorted(CITIES, key=lambda city: BOARD.distance("delhi", city))[:24]
    for name, cubes in (
        ("two cubes in each black city", {city: {"black": 2} for city in BLACK}),
        ("24 cubes in 24 close cities", {city: {"black": 1} for city in nearest}),
    ):
        game = game_with("rapid_vaccine_deployment", cubes)
        game.play(0, commands.Cure("black", tuple(BLACK[:5])))
        yield f"Rapid Vaccine Deployment, {name}", game


def main() -> None:
    y = yardstick()
    print(f"Y = {y * 1000:.1f} ms. A view as JSON, the first time and again:")
    for name, game in cases():
        times = []
        for _ in range(2):
            started = time.process_time()
            view = game.view(0)
            size = len(orjson.dumps(view_to_json(view)))
            times.append((time.process_time() - started) / y)
        figures = f"{len(view.legal):,} commands, {size / 1000:.0f} KB"
        print(f"{name}: {figures}, {times[0]:.2f} Y, {times[1]:.3f} Y")


if __name__ == "__main__":
    main()
