"""A tournament's options as JSON: from the command line, over HTTP, and in the store."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import orjson
from marshmallow import ValidationError, fields, post_load

from fourcures_engine.core import pieces
from fourcures_engine.core.options import LONGEST_NAME, TALK, Position
from fourcures_engine.core.refusals import coded
from fourcures_engine.play.faults import repeated
from fourcures_engine.wire import schema as s
from fourcures_engine.wire.inputs import input_schema
from fourcures_engine.wire.options import LONGEST_SEED
from fourcures_engine.wire.suggestions import quoted
from fourcures_storage import upcasts

from .building import MOST_PLUSES, MOST_TEAMS, build_plan
from .plan import OPEN_HANDS, Plan

MOST_DEALS = 100_000_000
_MOST_VALUES = 32
LONGEST_TEAM = 4096


class OneOrMore(fields.Field[tuple[Any, ...]]):
    """One value, or a list of different ones, each of which makes settings of its own."""

    def __init__(self, item: fields.Field[Any], description: str) -> None:
        one = _json_schema(item)
        many = {"type": "array", "items": one, "minItems": 1, "maxItems": _MOST_VALUES}
        super().__init__(metadata={"description": description, "anyOf": [one, many]})
        self._item, self._many = item, s.Items(item, 1, _MOST_VALUES)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> tuple[Any, ...]:
        many = isinstance(value, list | tuple)
        if many and isinstance(self._item, s.Items):
            many = bool(value) and isinstance(value[0], list | tuple)
        values = tuple(self._many.deserialize(value) if many else [self._item.deserialize(value)])
        for twice in repeated(map(str, values)):
            named = twice if len(twice) < 200 else "one"
            raise ValidationError(coded(f"{named} is there twice", "twice", value=named))
        return values


class _GivenPosition(fields.Field[Mapping[str, Any]]):
    """Stays as it was given, once it has been found well formed."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Mapping[str, Any]:
        has_rest = pieces.REST_OF_DECK in (_POSITION.load(value).player_deck or ())
        # A stored plan without the field is an older release's.
        return {"epidemics_left": None, **value} if has_rest else dict(value)


_POSITION = input_schema(Position)()


def _json_schema(field: fields.Field[Any]) -> dict[str, Any]:
    if isinstance(field, _GivenPosition):
        return {"$ref": "#/components/schemas/Position"}
    if isinstance(field, s.Items):
        return {"type": "array", "items": _json_schema(field.inner), **field.metadata}
    return {"type": "integer" if isinstance(field, s.Whole) else "string", **field.metadata}


class Share(fields.Float):
    def __init__(self, least: float, most: float, description: str) -> None:
        super().__init__(metadata={"description": description, "minimum": least, "maximum": most})
        self._least, self._most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) not in (int, float) or not self._least <= value <= self._most:
            span = f"from {self._least} to {self._most} (0.05 is five points of win rate)"
            raise ValidationError(f"expected a number {span}, not {quoted(value)}")
        return value


class TournamentOptionsSchema(s.StrictSchema):
    """A tournament. Every team plays every combination of the settings asked for."""

    teams = s.Items(
        s.Text(LONGEST_TEAM, controls="\n\t"),
        1,
        MOST_TEAMS,
        "Each is a bot for every seat, or several joined by `+`, which rotate through the seats. "
        "`LABEL=` before it names it. `bot(x=1)` sets a parameter, and `bot(x=1|2)` makes a team "
        "for each value.",
        required=True,
    )
    games = s.Whole(1, MOST_DEALS, "Deals for each team in each setting.", required=True)
    players = OneOrMore(
        s.Whole(pieces.FEWEST_SEATS, pieces.MOST_SEATS),
        "Seats, a Bio-Terrorist's included; by default, the fewest.",
    )
    epidemics = OneOrMore(
        s.Whole(pieces.MIN_EPIDEMICS, pieces.MOST_EPIDEMICS), "The difficulty; by default, 4."
    )
    roles = OneOrMore(
        s.Items(s.role(), 0, pieces.MOST_SEATS),
        "Fixed roles from seat 0 on, or several such lists; by default, all are dealt.",
    )
    event_cards = OneOrMore(
        s.Items(s.event_card(), 0, len(pieces.EVENT_CARD)),
        "The event cards in use, or several such lists; by default, all.",
    )
    hands = OneOrMore(
        s.Choice("a way to hold hands", ["open", "private"]),
        "By default, open with 4 epidemics and private with more.",
    )
    talk = OneOrMore(
        s.Choice("a way to talk", [*TALK, OPEN_HANDS]),
        "By default, `free`. `open_hands` is `free` with open hands and `none` with private ones.",
    )
    expansions = OneOrMore(
        s.Items(s.word(pieces.EXPANSION), 0, _MOST_VALUES), "A list, or several; by default, none."
    )
    challenges = OneOrMore(
        s.Items(s.word(pieces.CHALLENGE), 0, _MOST_VALUES), "A list, or several; by default, none."
    )
    mode = OneOrMore(s.word(pieces.MODE), "By default, `standard`.")
    terrorist = s.Text(LONGEST_TEAM, "The Bio-Terrorist's bot; by default, `heuristic`.")
    position = OneOrMore(
        _GivenPosition(), "Where games start. What it leaves unnamed is shuffled for each deal."
    )
    position_names = s.Items(s.Text(LONGEST_NAME), 1, _MOST_VALUES, "By default, their numbers.")
    lineups = s.Items(
        s.Items(s.Text(LONGEST_TEAM, controls="\n\t"), 1, MOST_PLUSES + 1),
        1,
        MOST_TEAMS,
        "Each team's bots, as a tournament's `options` give them. `teams` are then only names.",
    )
    seed = s.Text(LONGEST_SEED, "Fixes every deal; by default, 128 random bits.")
    move_seconds = s.Seconds(0.001, 86400, "A bot that takes longer forfeits; by default, 10.")
    cross_play = s.Flag("Adds each bot alone and each two together to the teams.")
    sprt = s.Flag("With two teams: stops as soon as the answer is known.")
    sprt_margin = Share(
        0.001, 0.5, "The difference in win rate that `sprt` must not miss; by default, 0.05."
    )

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Plan:
        return build_plan(data)


_OPTIONS = TournamentOptionsSchema()


def plan_from_json(data: object) -> Plan:
    """Reads input, and draws a seed if it has none. Raises `Malformed`."""
    plan: Plan = s.load(_OPTIONS, data)
    return plan


def plan_to_json(plan: Plan) -> dict[str, Any]:
    """The options with the defaults filled in, and sweeps and cross-play spelled out."""
    data: dict[str, Any] = orjson.loads(orjson.dumps(asdict(plan)))
    return {k: value for k, value in data.items() if value is not None or k in ("hands", "talk")}


def stored_plan(options: Mapping[str, Any]) -> Plan:
    """Reads what `plan_to_json` wrote, in whatever release, with nothing settled anew."""
    given = upcasts.tournament_options(options)
    fields: dict[str, Any] = {name: _frozen(value) for name, value in given.items()}
    fields.setdefault("event_cards", None)
    return Plan(**fields)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
