"""The view of a game whose seats are not filled yet."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any, get_origin

from ..core.declarations import Declared, fields_of
from ..core.options import Options
from ..core.pieces import infection_rate
from ..core.view import SeatView, View
from ..rules.rulebook import rulebook


def undealt(options: Options, viewer: int | None) -> View:
    diseases, is_open = rulebook(options.variant).diseases, options.variant.hands == "open"
    seen: View = _blank(
        View,
        options=options.variant.spelled_out(),
        status="lobby",
        you=viewer,
        active=None,
        seats=tuple(_blank(SeatView, role=s.role, hand_open=is_open) for s in options.seats),
        supply={color: disease.cubes for color, disease in diseases.items()},
        diseases=dict.fromkeys(diseases, "active"),
        infection_rate=infection_rate(0),
    )
    return seen


def _blank(kind: Any, **known: Any) -> Any:
    required = [field.name for field in fields(kind) if field.default is MISSING]
    return kind(**{name: _nothing(fields_of(kind)[name]) for name in required} | known)


def _nothing(declared: Declared) -> Any:
    empty: dict[Any, Any] = {int: 0, bool: False, tuple: (), Mapping: {}}
    return None if declared.nullable else empty.get(get_origin(declared.kind) or declared.kind)
