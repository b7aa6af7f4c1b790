"""Sentences in five languages. Each package keeps its own, as JSON beside the code that says them.

A language's catalog is all those files, merged by section. A template names its parameters in
braces. Beside `key` there may be `key.one`, `key.few` and so on, for its parameter `count`.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "fr", "ja", "nl", "ru")
_FOLDERS: list[Path] = []


def include(module_file: str, *patterns: str) -> None:
    """Adds to the catalogs the folders that match, beside a module."""
    here = Path(module_file).parent
    _FOLDERS.extend(folder for pattern in patterns for folder in sorted(here.glob(pattern)))
    catalog.cache_clear()


@cache
def catalog(language: str = "en") -> Mapping[str, Mapping[str, str]]:
    sections: dict[str, dict[str, str]] = {}
    for folder in _FOLDERS:
        for section, templates in json.loads((folder / f"{language}.json").read_bytes()).items():
            sections.setdefault(section, {}).update(templates)
    return sections


def template(section: str, key: str, language: str = "en", count: object = None) -> str | None:
    """In the form that suits the count."""
    templates = catalog(language).get(section, {})
    if isinstance(count, int | float) and f"{key}.one" in templates:
        return templates.get(f"{key}.{_plural_form(language)(count)}", templates[key])
    return templates.get(key)


@cache
def _plural_form(language: str) -> Callable[[float], str]:
    from babel import Locale  # Only here, since most programs never word a count.

    return Locale(language).plural_form


def refusal_sentence(code: str, params: Mapping[str, Any]) -> str:
    """Speaks in ids and seat numbers, which is what a program has to send."""
    words = {name: _in_ids(name, value) for name, value in params.items()}
    return catalog()["refusals"][code].format_map(words)


def _in_ids(name: str, value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_in_ids(name.removesuffix("s"), item) for item in value) or "none"
    return f"seat {value}" if name == "seat" else str(value)
