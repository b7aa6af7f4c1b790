"""The Worldwide Panic challenge: a harder Mutation."""

from dataclasses import replace

from ...core.options import Options, Position
from ...rules.content import Disease
from ..on_the_brink.mutation import Mutation
from ..on_the_brink.purple import PURPLE


class WorldwidePanic(Mutation):
    id = "worldwide_panic"
    excludes = ("mutation", "bio_terrorist")
    diseases = (Disease(PURPLE),)
    cubes_per_card = 2
    infected_cards = 2

    def finish_deal(self, options: Options, position: Position) -> Position:
        cubes = dict(position.cubes)
        for count, city in enumerate(position.infection_discard[::3], 1):
            cubes[city] = {**cubes[city], PURPLE: count}
        return super().finish_deal(options, replace(position, cubes=cubes))
