"""Views as JSON."""

from collections.abc import Callable, Mapping
from typing import Any

from ..core.options import Variant
from ..core.view import View
from .forms import reader, writer

view_to_json: Callable[[View], dict[str, Any]] = writer(View)
view_from_json: Callable[[Mapping[str, Any]], View] = reader(View)


def variant_to_json(variant: Variant) -> dict[str, Any]:
    return writer(Variant)(variant.spelled_out())
