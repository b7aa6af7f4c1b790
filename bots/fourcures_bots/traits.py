"""What a bot declares about itself, in attributes of its class that all have defaults."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from fourcures_engine.core.options import Variant


@dataclass(frozen=True, slots=True)
class Parameter:
    """A keyword argument that anybody may give a named bot. Whole bounds ask for a whole number."""

    name: str
    least: float
    most: float
    description: str = ""

    @property
    def is_whole(self) -> bool:
        return type(self.least) is type(self.most) is int

    def allows(self, value: Any) -> bool:
        kinds = (int,) if self.is_whole else (int, float)
        return type(value) in kinds and self.least <= value <= self.most

    def span(self) -> str:
        return f"a {'whole ' if self.is_whole else ''}number from {self.least} to {self.most}"


@dataclass(frozen=True, slots=True)
class Traits:
    shows_hand: bool = False
    parameters: tuple[Parameter, ...] = ()
    can_play: tuple[str, ...] | None = None
    """The expansions, challenges and modes that it plays beside the base game; None for all."""

    @classmethod
    def of(cls, bot: object) -> Self:
        """Of a bot or its class, which need not derive from `Bot`."""
        if isinstance(known := getattr(bot, "traits", None), cls):
            return known
        # A bot may have long had an attribute of one of these names, for ends of its own.
        declared, can_play = getattr(bot, "parameters", ()), getattr(bot, "can_play", None)
        return cls(
            getattr(bot, "shows_hand", False) is True,
            tuple(each for each in _listed(declared) or () if isinstance(each, Parameter)),
            None if (ids := _listed(can_play)) is None else tuple(sorted(map(str, ids))),
        )

    def lacks(self, variant: Variant) -> list[str]:
        """The ids of what this variant has and the bot cannot play."""
        if self.can_play is None:
            return []
        return [part for part in parts_of(variant) if part not in self.can_play]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parameters = tuple(Parameter(**each) for each in data["parameters"])
        can_play = None if data["can_play"] is None else tuple(map(str, data["can_play"]))
        return cls(bool(data["shows_hand"]), parameters, can_play)


def shows_hand(bot: object) -> bool:
    return Traits.of(bot).shows_hand


def parts_of(variant: Variant) -> tuple[str, ...]:
    modes = () if variant.mode == "standard" else (variant.mode,)
    return (*variant.expansions, *variant.challenges, *modes)


def _listed(value: object) -> tuple[object, ...] | None:
    return tuple(value) if isinstance(value, tuple | list | set | frozenset) else None
