"""What the picture is made of: colors, shapes and text, as SVG."""

import json
import re
import unicodedata
from html import escape
from itertools import accumulate
from pathlib import Path
from typing import Any

from ...messages.printable import one_line
from ..pieces import ROLE

FOLDER = Path(__file__).parent
PIECES = json.loads((FOLDER / "pieces.json").read_bytes())
WIDTH = 1280
INK, MUTED, PAPER, SHADE, ALARM = "#12303a", "#52676e", "#fbf9f3", "#f0ece0", "#b8321f"
SEA, LAND, SOFT, EVENT = "#c3dde0", "#f7f1e1", "#dff1ec", "#67449f"
HUES = {
    "blue": "#2166cc",
    "yellow": "#f2b200",
    "black": "#2b2f36",
    "red": "#d0342c",
    "purple": "#a1259f",
}
_LONGEST_TEXT = 200
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def tag(name: str, *children: str, **attributes: Any) -> str:
    """The children are markup."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{round(v, 2) if isinstance(v, float) else escape(str(v))}"'
        for key, v in attributes.items()
        if v is not None
    )
    return f"<{name}{pairs}>{''.join(children)}</{name}>" if children else f"<{name}{pairs}/>"


def box(x: float, y: float, width: float, height: float, fill: str, **more: Any) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def path(outline: str, x: float, y: float, scale: float, **style: Any) -> str:
    return tag("path", d=outline, transform=f"translate({x:g} {y:g}) scale({scale:g})", **style)


def shape(color: str, x: float, y: float, scale: float = 1, **style: Any) -> str:
    """A disease's, about 20 across. Each has its own, for those who cannot tell the colors."""
    outline = PIECES["shapes"].get(color, PIECES["shapes"]["blue"])
    return path(outline, x, y, scale, **{"fill": hue(color)} | style)


def hue(color: str) -> str:
    return HUES.get(color, MUTED)


def counted(color: str, count: int, x: float, y: float) -> str:
    """Cubes, as one shape with their number: a stack could not be counted in a small preview."""
    is_triangle = color == "yellow"
    scale = {"yellow": 1.8, "purple": 1.7, "red": 1.65}.get(color, 1.5)
    return shape(color, x, y - 3 * is_triangle, scale, stroke="#fff", stroke_width=0.9) + text(
        str(count), x, y + 8, 22, fill=INK if is_triangle else "#fff", text_anchor="middle"
    )


def pawn(role: str | None, x: float, y: float, scale: float) -> str:
    """It stands on the point."""
    fill = dict(zip(ROLE, PIECES["pawn_colors"], strict=False)).get(role or "", SHADE)
    return path(PIECES["pawn"], x, y, scale, fill=fill, stroke=INK, stroke_width=1.3)


def text(words: str, x: float, y: float, size: float, room: float = WIDTH, **style: Any) -> str:
    """It shrinks by up to a third to fit the room, and is then cut short."""
    words = _NOT_IN_XML.sub("", one_line(words[:_LONGEST_TEXT]))
    size = max(size * 2 / 3, min(size, room / (width(words) or 1)))
    if width(words) * size > room + 1:
        words = words[: sum(end <= room / size - 1 for end in accumulate(map(_width, words)))] + "…"
    return tag("text", escape(words, quote=False), x=x, y=y, font_size=size, **style)


def width(words: str) -> float:
    """In ems, and an estimate, since the viewer of an SVG chooses the font."""
    return sum(map(_width, words))


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%жшщюмЖШЩЮМ…":
        return 0.95 if letter.isascii() else 1
    if letter in " .,:'’·ijlI()":
        return 0.3
    return 0.7 if letter.isupper() else 0.59
