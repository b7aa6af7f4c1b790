"""What a bot declares about itself, in attributes of its class that all have defaults."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Self

from fourcures_engine.core.options import Variant
from fourcures_engine.wire.suggestions import quoted

from .errors import BotLoadError


@dataclass(frozen=True, slots=True)
class Parameter:
    """A keyword argument that anybody may give a named bot. Whole bounds ask for a whole number."""

    name: Annotated[str, "Its keyword, as in `bot(depth=3)`."]
    least: Annotated[float, "Its lowest value."]
    most: Annotated[float, "Its highest value."]
    description: Annotated[str, "What it changes."] = ""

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
    shows_hand: bool = True
    parameters: tuple[Parameter, ...] = ()
    can_play: tuple[str, ...] | None = None
    """The expansions, challenges and modes that it plays beside the base game; None for all."""

    @classmethod
    def of(cls, bot: object) -> Self:
        """Of a bot or its class, which need not derive from `Bot`. Raises `BotLoadError`."""
        if isinstance(known := getattr(bot, "traits", None), cls):
            return known
        parameters = getattr(bot if isinstance(bot, type) else type(bot), "parameters", ())
        can_play = getattr(bot, "can_play", None)
        return cls(
            bool(getattr(bot, "shows_hand", True)),
            # A PyTorch module has a method of this name.
            () if callable(parameters) else _all_of(Parameter, parameters, "parameters"),
            None if can_play is None else tuple(sorted(_all_of(str, can_play, "can_play"))),
        )

    def lacks(self, variant: Variant) -> list[str]:
        """The ids of what this variant has and the bot cannot play."""
        if self.can_play is None:
            return []
        return [part for part in variant.parts if part not in self.can_play]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parameters = tuple(Parameter(**each) for each in data["parameters"])
        can_play = None if data["can_play"] is None else tuple(map(str, data["can_play"]))
        return cls(bool(data["shows_hand"]), parameters, can_play)


def _all_of(kind: type, given: Any, name: str) -> tuple[Any, ...]:
    is_listed = isinstance(given, tuple | list | set | frozenset)
    if is_listed and all(isinstance(each, kind) for each in given):
        return tuple(given)
    raise BotLoadError(f"a bot's {name} must be a tuple of {kind.__name__}, not {quoted(given)}")
