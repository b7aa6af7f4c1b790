"""The whole picture: the tracks, the map, and a row for each hand and for the lab.

Its size follows from the game's options alone, so that a game's pictures can be a film's frames.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ...messages.wording import Pen, display_name, joined
from ..board import COLOR_OF
from ..pieces import LOSING_OUTBREAK
from ..text.view import effects_in_force
from . import marks as m
from . import world

if TYPE_CHECKING:
    from ..lab_fields import Lab
    from ..view import View

_HEADER, _ROW, _NOTE = 84, 66, 40
_MARGIN, _CARDS_LEFT = 20, 400
_LONGEST_NAME = 40
_FONTS = "'Four Cures Picture', Manrope, 'Helvetica Neue', Arial, sans-serif"
Chip = tuple[str | None, str]
"""A color, whose shape goes before the words, or None."""


def view_svg(view: "View", language: str, names: Sequence[str | None]) -> str:
    return _Painter(view, language, names).svg()


class _Painter:
    def __init__(self, view: "View", language: str, names: Sequence[str | None]) -> None:
        self._view, self._language, self._names = view, language, names
        self._pen = Pen(language, self._called)
        self._top = _HEADER + world.HEIGHT

    def svg(self) -> str:
        view = self._view
        body = [world.world(view, self._language, _HEADER), *self._tracks(), self._note()]
        for seat in range(len(view.seats)):
            body += self._seat(seat)
        if view.options.mode == "solo":
            body += self._row(self._say("cdc"), "", self._cards(view.cdc.hand if view.cdc else ()))
        if "lab" in view.options.challenges:
            body += self._lab(view.lab) if view.lab else ()
            self._top += 0 if view.lab else 2 * _ROW
        return m.tag(
            "svg",
            m.box(0, 0, m.WIDTH, self._top, m.PAPER),
            *body,
            xmlns="http://www.w3.org/2000/svg",
            width=m.WIDTH,
            height=self._top,
            viewBox=f"0 0 {m.WIDTH} {self._top}",
            lang=self._language,
            fill=m.INK,
            font_family=_FONTS,
            font_weight=700,
            stroke_linejoin="round",
        )

    def _say(self, key: str, section: str = "table", /, **values: Any) -> str:
        return joined(self._pen.message(section, key, values))

    def _name(self, identifier: str) -> str:
        return display_name(identifier, self._language)

    def _called(self, seat: int) -> str:
        role = self._view.seats[seat].role
        unnamed = self._name(role) if role else self._say("seat_number", number=seat + 1)
        name = self._names[seat] or unnamed
        return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"

    def _tracks(self) -> Iterator[str]:
        view, dim = self._view, "#a9c3c9"
        yield m.box(0, 0, m.WIDTH, _HEADER, m.INK)
        yield m.text(self._say("track.cures"), _MARGIN, 26, 19, 560, fill=dim)
        for index, (color, state) in enumerate(view.diseases.items()):
            x, is_cured = _MARGIN + 116 * index, state != "active"
            ink = m.INK if color == "yellow" or not is_cured else "#fff"
            fill = m.hue(color) if is_cured else m.PAPER
            yield m.box(x, 36, 108, 38, fill, rx=9, stroke=m.PAPER)
            yield m.shape(color, x + 21, 55, 1.1, fill=ink if is_cured else m.hue(color))
            if state != "eradicated":
                yield m.text(str(view.supply[color]), x + 38, 65, 28, fill=ink)
            for tick in {"cured": [89], "eradicated": [62, 86]}.get(state, []):
                style = {"fill": "none", "stroke": ink, "stroke_width": 4}
                yield m.path("M-9 0l6 7 12-14", x + tick, 55, 1, **style)
        tracks = {
            "outbreaks": f"{view.outbreaks}/{LOSING_OUTBREAK}",
            "epidemics": f"{view.epidemics_drawn}/{view.options.epidemics}",
            "rate": str(view.infection_rate),
            "deck": str(view.player_deck_size) if view.turn else "-",
        }
        for index, (key, value) in enumerate(tracks.items()):
            yield m.text(self._say(f"track.{key}"), 620 + 164 * index, 26, 19, 156, fill=dim)
            yield m.text(value, 620 + 164 * index, 68, 36, fill="#fff")

    def _note(self) -> str:
        """Whose move it is or how it ended, and what is in force."""
        view, top = self._view, self._top
        self._top += _NOTE
        if view.status == "playing":
            news = [self._say("waiting_for", teammates=view.waiting_for)]
            if view.phase == "actions":
                news.append(self._say("actions_left", count=view.actions_left))
            else:
                news.append(self._say(view.phase or "", "phases"))
        elif view.status == "lobby":
            news = [self._say("waiting_room")]
        else:
            news = [self._say(f"status.{view.status}")]
            news += [self._say(f"loss.{view.loss}")] if view.loss else []
        rules = [self._say(challenge, "challenges") for challenge in view.options.challenges]
        rules += map(self._name, effects_in_force(view))
        if view.virulent and view.virulent.strain:
            rules.append(self._say("strain", color=view.virulent.strain))
        room = 560 if rules else m.WIDTH - 2 * _MARGIN
        right = m.WIDTH - _MARGIN
        return (
            m.box(0, top, m.WIDTH, _NOTE, m.INK)
            + m.text(" · ".join(news), _MARGIN, top + 29, 26, room, fill="#fff")
            + m.text(" · ".join(rules), right, top + 27, 20, 660, fill=m.SEA, text_anchor="end")
        )

    def _seat(self, number: int) -> Iterator[str]:
        seat, top = self._view.seats[number], self._top
        chips = self._cards(seat.known if seat.hand is None else seat.hand)
        if seat.hand is None and (hidden := seat.hand_size - len(seat.known)):
            chips.append((None, self._say("hidden_cards", count=hidden)))
        if seat.stored:
            chips.append((None, f"{self._name(seat.stored)} ({self._say('stored')})"))
        chips += [(color, f"× {count}") for color, count in seat.samples.items()]
        about = [seat.role if self._names[number] else None, seat.city]
        if number in self._view.waiting_for:
            yield m.box(0, top, m.WIDTH, _ROW, m.SOFT)
        yield m.pawn(seat.role, _MARGIN + 14, top + 52, 1.7)
        detail = " · ".join(map(self._name, filter(None, about)))
        yield from self._row(self._called(number), detail, chips)

    def _cards(self, cards: Sequence[str]) -> list[Chip]:
        by_color = sorted(cards, key=lambda card: COLOR_OF.get(card, "~"))
        return [(COLOR_OF.get(card), self._name(card)) for card in by_color]

    def _row(self, title: str, detail: str, chips: list[Chip]) -> Iterator[str]:
        top, left = self._next_row(), _MARGIN + 42
        yield m.box(0, top + _ROW - 1, m.WIDTH, 1, m.SEA)
        yield m.text(title, left, top + (30 if detail else 42), 26, _CARDS_LEFT - left - 16)
        yield m.text(detail, left, top + 55, 19, _CARDS_LEFT - left - 16, fill=m.MUTED)
        room, half = m.WIDTH - _MARGIN - _CARDS_LEFT, (len(chips) + 1) // 2
        lines = [chips] if _ems(chips) * 22 <= room else [chips[:half], chips[half:]]
        size = min(24, room / (max(map(_ems, lines)) or 1))
        for index, line in enumerate(lines):
            x, y = float(_CARDS_LEFT), top + (_ROW / 2 if len(lines) == 1 else 18 + 30 * index)
            for color, words in line:
                if color:
                    yield m.shape(color, x + size * 0.4, y, size / 26)
                ink = m.INK if color else m.EVENT
                yield m.text(words, x + size * bool(color), y + size * 0.36, size, fill=ink)
                x += _ems([(color, words)]) * size

    def _lab(self, lab: "Lab") -> Iterator[str]:
        top, column = self._next_row(), (m.WIDTH - 2 * _MARGIN) / len(lab.dishes)
        yield m.box(0, top, m.WIDTH, 2 * _ROW, m.SHADE)
        for index, (dish, cubes) in enumerate(lab.dishes.items()):
            x = _MARGIN + column * index
            yield m.text(self._name(dish), x, top + 23, 19, column - 12, fill=m.MUTED)
            for place, (color, count) in enumerate(cubes.items()):
                yield m.counted(color, count, x + 17 + 42 * place, top + 47)
        top = self._next_row()
        for index, line in enumerate(lab.lines):
            if line is None:
                continue
            x = _MARGIN + m.WIDTH // 2 * index
            title = f"{self._say('lab.line', number=index + 1)}: {self._name(line.sequence)}"
            yield m.text(title, x, top + 23, 19, 600, fill=m.MUTED)
            for place, spot in enumerate(line.spots):
                color = spot.cube or (line.color if spot.spot == "gray" else None) or spot.spot
                style = {"stroke": m.hue(color), "stroke_width": 2}
                fill = m.hue(color) if spot.cube else "#fff"
                yield m.shape(color, x + 14 + 33 * place, top + 46, 1.2, fill=fill, **style)
            cards = [*filter(None, (line.characterized_by, line.tested_by))]
            for place, (hue, words) in enumerate(self._cards(cards)):
                yield m.shape(hue or "", x + 292 + 165 * place, top + 46, 0.8)
                yield m.text(words, x + 305 + 165 * place, top + 53, 20, 135)

    def _next_row(self) -> int:
        self._top += _ROW
        return self._top - _ROW


def _ems(chips: Sequence[Chip]) -> float:
    return sum(m.width(words) + bool(color) + 0.8 for color, words in chips)
