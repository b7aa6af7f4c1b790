"""Sentences for refusals and events: one JSON catalog a language, for terminal and browser.

A template names its parameters in braces. A list is joined with commas.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def catalog(language: str = "en") -> Mapping[str, Mapping[str, str]]:
    return dict(json.loads(files(__name__).joinpath(f"{language}.json").read_bytes()))


def refusal_sentence(code: str, params: Mapping[str, Any]) -> str:
    """Speaks in ids and seat numbers, which is what a program has to send."""
    words = {name: _in_ids(name, value) for name, value in params.items()}
    return catalog()["refusals"][code].format_map(words)


def _in_ids(name: str, value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_in_ids(name.removesuffix("s"), item) for item in value) or "none"
    return f"seat {value}" if name == "seat" else str(value)
