"""Reading positions and records as people save them."""

import json
import sys
from contextlib import nullcontext
from io import BytesIO, StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, get_args

from charset_normalizer import from_bytes

from fourcures_engine.core import pieces
from fourcures_engine.core.declarations import VOCABULARIES
from fourcures_engine.core.pieces import REST_OF_DECK
from fourcures_engine.wire.suggestions import as_id, quoted

from .terminal import Failure, say

_LONGEST_DOCUMENT = 20_000_000
_FREE_TEXT_FIELDS = frozenset({"seed", "name", "bot", "team", "forfeit"})
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_IDS = (
    *(word for vocabulary in VOCABULARIES.values() for word in vocabulary if word != REST_OF_DECK),
    *(*get_args(pieces.Status), *get_args(pieces.Loss), *get_args(pieces.DiseaseState)),
    *("open", "private", "ask", "auto", "turn_end"),
)
_BY_LETTERS = {identifier.replace("_", ""): identifier for identifier in _IDS}


def read_json(file: str, line: int | None = None, if_several: str = "") -> Any:
    """A file's JSON, or one line's, with ids in place of display names. `-` is standard input.

    `if_several` is the way out to offer for a file that holds more than one value.
    """
    data, wanted = _read(file, line)
    if len(data) > _LONGEST_DOCUMENT:
        raise Failure(f"{file} is too large for one game{if_several}")
    lines = StringIO(_decoded(file, data), newline=None)
    text = lines.read() if wanted is None else next(islice(lines, wanted - 1, None), "")
    if line and not text:
        raise Failure(f"{file} has no line {line}")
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


def read_position(file: str) -> dict[str, Any]:
    data = read_json(file)
    if not isinstance(data, dict):
        raise Failure(f"{file}: expected a JSON object, not {quoted(data)}")
    if "moves" in data and "format" in data:
        raise Failure(f"{file} is a record, not a position; use fourcures replay")
    return data


def _read(file: str, line: int | None) -> tuple[bytes, int | None]:
    """The file and the line to take; of a file too large to hold, just that line."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(_LONGEST_DOCUMENT + 1)
            if line is None or len(data) <= _LONGEST_DOCUMENT:
                return data, line
            lines = chain(BytesIO(data + stream.readline(_LONGEST_DOCUMENT)), stream)
            return next(islice(lines, line - 1, None), b""), 1
    except OSError as error:
        raise Failure(f"cannot read {file}: {(error.strerror or str(error)).lower()}") from None


def _decoded(file: str, data: bytes) -> str:
    # Only the JSON's opening is judged. With more, an odd seed makes good UTF-8 look like a
    # mistake; with less, Windows-1252 passes for UTF-16.
    match = from_bytes(
        data, steps=1, chunk_size=12, cp_isolation=[*_UNICODE, "cp1252"], preemptive_behaviour=False
    ).best()
    if match is None:
        raise Failure(f"{file} is not text, or is cut short; save it as UTF-8")
    if match.encoding not in _UNICODE:
        note = "is not Unicode, and was read as Windows-1252; if that is wrong, save it as UTF-8"
        say(f"Warning: {file} {note}.", sys.stderr, fg="yellow")
    return str(match)


def _syntax_cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if error.msg.startswith("Illegal trailing comma"):  # Python 3.13 and later point at the comma.
        before, after = ",", after[1:].lstrip()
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
