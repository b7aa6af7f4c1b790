from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass
from enum import Enum
from typing import Annotated, Any, Literal, NewType

import msgpack
import pytest

from fourcures_engine.core.commands import Command, Drive, Travel, Treat
from fourcures_service.store.forms import Unstorable, record_form


@dataclass(frozen=True)
class Cube:
    color: str


@dataclass(frozen=True)
class Station:
    city: str


@dataclass(frozen=True)
class Laboratory(Station):
    size: int


Place = Annotated[str, "a city"]


def holder_of(hint):
    return make_dataclass("Holder", [("held", hint)], frozen=True)


def stored(value):
    return msgpack.unpackb(msgpack.packb(record_form(type(value)).write(value)))


@pytest.mark.parametrize(
    ("hint", "values"),
    [
        (Cube | Station | None, [Cube("red"), Station("lima"), None]),
        (Station | Laboratory, [Station("lima"), Laboratory("lima", 2)]),
        (Cube | str, [Cube("red"), "red", "mauve"]),
        (int | str, [1, "atlanta"]),
        (Literal[1, "red"], [1, "red"]),
        (bool | str, [True, "atlanta"]),
        (tuple[str, ...] | Mapping[int, str] | Cube, [("red",), (), {1: "red"}, {}, Cube("red")]),
        (Drive | Treat, [Drive("lima"), Treat("red")]),
        (Travel, [Drive("lima", 1)]),
        (Command | Cube, [Treat("red"), Cube("red")]),
        (tuple[str, int, Cube], [("lima", 1, Cube("red"))]),
        (tuple[tuple[int, str], ...], [((1, "lima"), (2, "red"))]),
        (frozenset[str], [frozenset({"red", "mauve"})]),
        (Mapping[str, tuple[str, ...]], [{"lima": ("red",)}]),
        (Mapping[str, Mapping[int, Cube | None]], [{"lima": {1: Cube("red"), 2: None}}]),
        (dict[tuple[str, int], int] | None, [{("lima", 1): 2}, None]),
        (Annotated[tuple[Place | None, ...], "outer"], [("lima", None)]),
        (Mapping[Place, Annotated[Cube | Station, []]], [{"lima": Station("lima")}]),
        (NewType("Name", str), ["lima"]),
    ],
)
def test_a_value_comes_back_as_it_was(hint, values):
    holder = holder_of(hint)
    for value in values:
        back = record_form(holder).read(stored(holder(value))).held
        assert (back, type(back)) == (value, type(value))


def test_metadata_and_the_order_of_a_union_do_not_change_what_is_stored():
    assert stored(holder_of(Place)("atlanta")) == stored(holder_of(str)("atlanta")) == [1]
    assert stored(holder_of(Mapping[Place, int])({"lima": 1})) == [{"lima": 1}]
    for hint in (Cube | Station, Station | Cube):
        assert stored(holder_of(hint)(Station("atlanta"))) == [{"Station": [1]}]


@pytest.mark.parametrize(
    "hint",
    [
        *(Any, object, tuple, dict, set[str], list[str], Sequence[str], Enum("Side", "left")),
        *(Mapping[str, Any], tuple[Any, ...], Cube | set[str], tuple[str, ...] | tuple[int, int]),
    ],
    ids=str,
)
def test_a_type_that_would_not_come_back_is_refused_at_once(hint):
    with pytest.raises(Unstorable, match=r"^Holder\.held: "):
        record_form(holder_of(hint))


@pytest.mark.parametrize("hint", [Station, Station | None, Station | Cube], ids=str)
def test_a_subclass_is_not_stored_as_its_parent(hint):
    with pytest.raises(Unstorable, match="Laboratory"):
        stored(holder_of(hint)(Laboratory("lima", 2)))


@dataclass(frozen=True)
class Grown:
    seat: int
    count: float = 0
    samples: Mapping[str, int] = field(default_factory=dict)
    hidden: bool = field(default=False, kw_only=True)


@pytest.mark.parametrize(
    ("value", "row"),
    [
        (Grown(0), [0]),
        (Grown(0, 0.0), [0, 0.0]),
        (Grown(0, samples={"red": 1}), [0, 0, {"red": 1}]),
        (Grown(0, hidden=True), [0, 0, {}, True]),
    ],
)
def test_the_last_fields_are_left_out_while_they_equal_their_defaults(value, row):
    assert stored(value) == row
    assert record_form(Grown).read(row) == value
