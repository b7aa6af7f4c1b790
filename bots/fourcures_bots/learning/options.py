"""The options of the games that run on the compiled model."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire.options import options_from_json
from fourcures_sim.learning.stepping.game import Game
from fourcures_sim.learning.stepping.origins import origin_of_options

from ..playing import require_seeded

_ONLY_ON_THE_ENGINE = {
    "position": "the compiled model deals its own games; give Batch.sample a view of the position",
    "bots": "only fourcures.env and FourCures-v1 seat bots",
}


def origin_of(options: Mapping[str, Any]) -> Game:
    """Raises `Malformed`, or `ValueError` for a variant that is not compiled."""
    if problems := [item for item in _ONLY_ON_THE_ENGINE.items() if item[0] in options]:
        raise Malformed(problems)
    if options.get("consent") == "ask":
        raise Malformed([("consent", "only fourcures.env asks; here it is taken as granted")])
    given = dict(options)
    if type(given.get("seats")) is int:
        given["seats"] = [{}] * min(given["seats"], 100)
    read = options_from_json(given)
    require_seeded(read)
    return origin_of_options(read.variant, [seat.role for seat in read.seats])


def whole_number(name: str, value: object, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise Malformed([(name, f"expected a whole number from {least}, not {value!r}")])
    return int(value)
