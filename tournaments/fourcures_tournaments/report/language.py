"""The report's phrases, names and figures in one language."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from fourcures_engine.messages import template

from ..schedule.settings import Setting
from . import wording

_PHRASES = ("report", "table")
_NAMES = ("commands", "cards", "roles", "expansions", "challenges", "modes")


class Language:
    def __init__(self, code: str) -> None:
        self.code, self.comma = code, "、" if code == "ja" else ", "
        # Only the marks are the reader's, so that the digits are rounded as in the terminal.
        marks = {".": get_decimal_symbol(code), ",": get_group_symbol(code)}
        marks["%"] = Locale(code).percent_formats[None].suffix[0]
        self._marks = str.maketrans(marks)

    def phrase(self, key: str, **params: Any) -> str:
        """A `count` chooses the plural form."""
        if (count := params.get("count")) is not None:
            params["count"] = self.whole(count)
        return self.template(key, count).format_map(params)

    def template(self, key: str, count: int | None = None) -> str:
        """The report's own, or else the site's, or else the key's last word."""
        return self._find(_PHRASES, key, count) or key.rpartition(".")[2]

    def name(self, id: str) -> str:
        return self._find(_NAMES, id) or id

    def figure(self, english: str) -> str:
        return english.translate(self._marks)

    def whole(self, count: int) -> str:
        return self.figure(f"{count:,}")

    def span(self, row: Mapping[str, Any], write: Callable[[float], str]) -> str:
        low = write(row["low"]).removesuffix("%")
        return self.phrase("span", low=self.figure(low), high=self.figure(write(row["high"])))

    def setting(self, setting: Setting) -> str:
        if self.code == "en":
            return str(setting)
        parts = [
            self.phrase("setting.players", count=setting.players),
            self.phrase("setting.epidemics", count=setting.epidemics),
            self.phrase(f"setting.hands.{setting.hands}"),
            self.phrase("setting.no_talk") if setting.talk == "none" else "",
            *map(self._names, (setting.expansions, setting.challenges, setting.roles)),
        ]
        if setting.chooses_event_cards:
            cards = self._names(setting.event_cards or ("—",))
            parts.append(self.phrase("setting.event_cards", cards=cards))
        return self.comma.join(filter(None, [*parts, setting.position_name]))

    def conditions(self, standings: Mapping[str, Any]) -> Iterator[str]:
        labels = standings.get("labels", {})
        for row in standings.get("conditions", ()):
            bots = self.comma.join(labels.get(bot, bot) for bot in row["bots"])
            yield self.phrase(f"condition.{row['kind']}", bots=bots)

    def filters(self) -> dict[str, Callable[..., str]]:
        """For the templates."""
        figures = ("percent", "points", "cures", "p_value", "milliseconds")
        return {name: self._local(getattr(wording, name)) for name in figures} | {
            "grouped": self.whole,
            "figure": lambda number, form: self.figure(form % number),
            "rate_interval": lambda row: self.span(row, wording.percent),
            "points_interval": lambda row: self.span(row, wording.points),
            "cures_interval": lambda row: self.span(row, wording.cures),
            "name": self.name,
            "setting": self.setting,
        }

    def _local(self, write: Callable[[float], str]) -> Callable[[float], str]:
        return lambda number: "—" if number is None else self.figure(write(number))

    def _names(self, ids: tuple[str, ...]) -> str:
        return " & ".join(map(self.name, ids))

    def _find(self, sections: tuple[str, ...], key: str, count: int | None = None) -> str | None:
        found = (template(section, key, self.code, count) for section in sections)
        return next(filter(None, found), None)
