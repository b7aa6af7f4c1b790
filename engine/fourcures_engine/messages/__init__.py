"""Sentences for terminal and browser. A language's catalog is all its JSON files, merged by
section: one in each topic's folder here, and one in each content set's `messages` folder.

A template names its parameters in braces. A list is joined with commas.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr", "ja", "nl", "ru")
_ENGINE = Path(__file__).parents[1]


@cache
def catalog(language: str = "en") -> Mapping[str, Mapping[str, str]]:
    sections: dict[str, dict[str, str]] = {}
    for folders in ("messages/*", "content/*/messages"):
        for file in sorted(_ENGINE.glob(f"{folders}/{language}.json")):
            for section, templates in json.loads(file.read_bytes()).items():
                sections.setdefault(section, {}).update(templates)
    return sections


def refusal_sentence(code: str, params: Mapping[str, Any]) -> str:
    """Speaks in ids and seat numbers, which is what a program has to send."""
    words = {name: _in_ids(name, value) for name, value in params.items()}
    return catalog()["refusals"][code].format_map(words)


def _in_ids(name: str, value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_in_ids(name.removesuffix("s"), item) for item in value) or "none"
    return f"seat {value}" if name == "seat" else str(value)
