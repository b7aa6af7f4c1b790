"""A tournament's options as JSON: from the command line, over HTTP, and in the store."""

import secrets
from dataclasses import asdict
from typing import Any

import orjson
from marshmallow import ValidationError, fields, post_load

from fourcures_engine.core import pieces
from fourcures_engine.core.faults import repeated
from fourcures_engine.wire import schema as s
from fourcures_engine.wire.options import LONGEST_SEED
from fourcures_engine.wire.suggestions import quoted

from .plan import Plan
from .teams import with_every_pair

MOST_TEAMS = 64
MOST_DEALS = 100_000_000
_MOST_VALUES = 32
_MOST_STANDINGS = 2000
_LONGEST_TEAM = 4096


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
            raise ValidationError(f"{twice} is there twice")
        return values


def _json_schema(field: fields.Field[Any]) -> dict[str, Any]:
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
        s.Text(_LONGEST_TEAM, controls="\n\t"),
        1,
        MOST_TEAMS,
        "Each is a bot for every seat, or several joined by `+`, which rotate through the seats.",
        required=True,
    )
    games = s.Whole(1, MOST_DEALS, "Deals for each team in each setting.", required=True)
    players = OneOrMore(s.Whole(pieces.MIN_SEATS, pieces.MAX_SEATS), "Seats; by default, 2.")
    epidemics = OneOrMore(
        s.Whole(pieces.MIN_EPIDEMICS, pieces.MAX_EPIDEMICS), "The difficulty; by default, 4."
    )
    roles = OneOrMore(
        s.Items(s.role(), 0, pieces.MAX_SEATS),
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
    seed = s.Text(LONGEST_SEED, "Fixes every deal; by default, 128 random bits.")
    move_seconds = s.Seconds(0.001, 86400, "A bot that takes longer forfeits; by default, 10.")
    cross_play = s.Flag("Adds each bot alone and each two together to the teams.")
    sprt = s.Flag("With two teams: stops as soon as the answer is known.")
    sprt_margin = Share(
        0.001, 0.5, "The difference in win rate that `sprt` must not miss; by default, 0.05."
    )

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Plan:
        if data.pop("cross_play", False):
            data["teams"] = with_every_pair(data["teams"])
        for name in ("roles", "event_cards"):
            for choice in data.get(name, ()):
                for twice in repeated(choice):
                    raise ValidationError(f"{twice} is there twice", name)
        if "event_cards" in data:
            data["event_cards"] = tuple(tuple(sorted(cards)) for cards in data["event_cards"])
        data.setdefault("seed", secrets.token_hex(16))
        plan = Plan(**data)
        _check(plan)
        return plan


def _check(plan: Plan) -> None:
    count = len(plan.teams)
    for team in repeated(plan.teams):
        raise ValidationError(
            f"{quoted(team)} is there twice; it would only repeat itself", "teams"
        )
    if count > MOST_TEAMS:
        raise ValidationError(f"that makes {count} teams; the most is {MOST_TEAMS}", "cross_play")
    if plan.sprt and count != 2:
        raise ValidationError(f"it compares exactly two teams, not {count}", "sprt")
    if plan.games_per_deal > _MOST_STANDINGS:
        size = f"{count} teams in {len(plan.settings)} settings"
        raise ValidationError(f"{size} are too many; their product may be {_MOST_STANDINGS:,}")
    seen = set()
    for setting in plan.settings:
        if setting in seen:
            raise ValidationError(f"the setting '{setting}' is there twice")
        seen.add(setting)


_OPTIONS = TournamentOptionsSchema()


def plan_from_json(data: object) -> Plan:
    """Reads input, and draws a seed if it has none. Raises `Malformed`."""
    plan: Plan = s.load(_OPTIONS, data)
    return plan


def plan_to_json(plan: Plan) -> dict[str, Any]:
    """The options with the defaults filled in and cross-play spelled out."""
    data: dict[str, Any] = orjson.loads(orjson.dumps(asdict(plan)))
    return data
