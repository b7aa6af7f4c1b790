"""Reading positions and records as people save them."""

import codecs
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import Any, cast, get_args

from fourcures_engine.core import pieces
from fourcures_engine.core.board import CITIES, COLORS
from fourcures_engine.core.commands import COMMAND_TYPES
from fourcures_engine.core.options import REST_OF_DECK
from fourcures_engine.wire.suggestions import as_id, quoted

from .terminal import Failure

_LONGEST_DOCUMENT = 20_000_000
_FREE_TEXT_FIELDS = frozenset({"seed", "name", "bot", "team", "forfeit"})
_WINDOWS_FALLBACK = "fourcures.windows"
_IDS = (
    *(*CITIES, *COLORS, *pieces.ROLES, *pieces.EVENT_CARDS, pieces.EPIDEMIC, *COMMAND_TYPES),
    *(*get_args(pieces.Status), *get_args(pieces.Loss), *get_args(pieces.Disease)),
    *("open", "private", "ask", "auto", "turn_end"),
)
_BY_LETTERS = {identifier.replace("_", ""): identifier for identifier in _IDS}


def read_json(file: str, line: int | None = None, if_several: str = "") -> Any:
    """A file's JSON, or one line's, with ids in place of display names. `-` is standard input.

    `if_several` is the way out to offer for a file that holds more than one value.
    """
    with _opened(file) as stream:
        if line is None:
            text = stream.read(_LONGEST_DOCUMENT + 1)
        elif not (text := next(islice(stream, line - 1, None), "")):
            raise Failure(f"{file} has no line {line}")
    if len(text) > _LONGEST_DOCUMENT:
        raise Failure(f"{file} is too large for one game{if_several}")
    # Some Windows tools leave an end-of-file mark, or a second byte-order mark.
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise Failure(f"line {line} of {file} is empty" if line else f"{file} is empty")
    try:
        return _with_ids(json.loads(text, object_pairs_hook=_object))
    except json.JSONDecodeError as error:
        place = f"line {line or error.lineno}, column {error.colno}"
        if error.msg == "Extra data":
            raise Failure(f"{file} goes on after its JSON ends, at {place}{if_several}") from None
        raise Failure(f"{file} is not JSON at {place}: {_syntax_cause(error)}") from None
    except RecursionError:
        raise Failure(f"{file} is nested too deeply") from None
    except _Repeated as error:
        raise Failure(f"{file} has the field {error} twice in one object") from None
    except ValueError:
        raise Failure(f"{file} holds a number that is too long") from None


class _Repeated(Exception):
    pass


@contextmanager
def _opened(file: str) -> Iterator[TextIOWrapper]:
    try:
        with (
            BufferedReader(cast(Any, sys.stdin.buffer))
            if file == "-"
            else Path(file).open("rb") as raw
        ):
            encoding = json.detect_encoding(raw.peek(4)[:4])
            errors = _WINDOWS_FALLBACK if encoding.startswith("utf-8") else "strict"
            with TextIOWrapper(raw, encoding, errors) as stream:
                yield stream
    except OSError as error:
        raise Failure(f"cannot read {file}: {(error.strerror or str(error)).lower()}") from None
    except UnicodeError:
        raise Failure(f"{file} is not text, or is cut short; save it as UTF-8") from None


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 was most likely saved by a Windows editor as "ANSI"."""
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows_1252)


def _syntax_cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if not after.strip():
        return "it ends too soon"
    if after[0] in "'‘’“”„":
        return 'use straight double quotes (")'
    if before.endswith(",") and after[0] in "]}":
        return f"remove the comma before {after[0]}"
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    return f"{error.msg.removesuffix(' at').lower()}; found {quoted(after[:20])}"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if (field := _BY_LETTERS.get(_letters(name), as_id(name) or name)) in fields:
            raise _Repeated(quoted(field))
        fields[field] = value
    return fields


def _with_ids(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            field: inner if field in _FREE_TEXT_FIELDS else _with_ids(inner)
            for field, inner in value.items()
        }
    if isinstance(value, list):
        return [_with_ids(item) for item in value]
    return _id(value) if isinstance(value, str) else value


def _letters(text: str) -> str:
    return as_id(text).replace("_", "")


def _id(text: str) -> str:
    """What is no id stays as it was typed, for the error to quote."""
    if text.strip() in (REST_OF_DECK, "…"):
        return REST_OF_DECK
    return _BY_LETTERS.get(_letters(text), text)
