"""A signal as its sender would say it."""

from collections.abc import Mapping
from typing import Any

from . import catalog
from .narration import display_name


def signal_sentence(signal: Mapping[str, Any], addressed: str | None) -> str:
    """In English. `addressed` is the role of the teammate whom the signal names."""
    key = "treat.teammate" if signal["kind"] == "treat" and addressed else signal["kind"]
    return catalog()["signals"][key].format(
        color=signal.get("color"),
        city=display_name(signal.get("city", "")),
        teammate=display_name(addressed or ""),
        cards=", ".join(map(display_name, signal.get("cards", ()))),
    )
