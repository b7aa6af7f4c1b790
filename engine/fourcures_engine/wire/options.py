"""A game's options, and the position among them, as JSON."""

import json
import secrets
from dataclasses import asdict, fields, replace
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError, post_load

from ..core import pieces
from ..core.options import DRAWS, TALK, Options, Position, SeatChoice, Variant
from ..play.faults import faults
from ..play.position import epidemics_left
from ..rules.installed import MODES
from ..rules.rulebook import rulebook, rulebook_for
from . import schema as s
from .forms import writer
from .inputs import input_schema

LONGEST_SEED = 1000
_MOST_LISTED = 100
_EVENT_CARDS_PER_SEAT = 2
_MONTH = 30 * 24 * 3600


class OptionsSchema(s.StrictSchema):
    """A game's options. All are optional."""

    seats = s.Items(
        s.nested(input_schema(SeatChoice)),
        pieces.FEWEST_SEATS,
        pieces.MOST_SEATS,
        "By default, two open ones.",
    )
    epidemics = s.Whole(
        pieces.MIN_EPIDEMICS, pieces.MOST_EPIDEMICS, "The difficulty; by default, 4."
    )
    event_cards = s.Items(
        s.event_card(), 0, _MOST_LISTED, "The pool of event cards; by default, all."
    )
    expansions = s.Items(s.word(pieces.EXPANSION), 0, _MOST_LISTED, "By default, none.")
    challenges = s.Items(
        s.word(pieces.CHALLENGE), 0, _MOST_LISTED, "Of those expansions; by default, none."
    )
    event_count = s.Whole(
        0,
        _MOST_LISTED,
        "How many of the pool are in use. By default all; but two a seat, if there is an "
        "expansion and `event_cards` is left out.",
    )
    mode = s.word(pieces.MODE, "By default, `standard`.")
    hands = s.Choice(
        "a way to hold hands",
        ["open", "private"],
        "By default, open with 4 epidemics or manual draws, and otherwise private.",
    )
    consent = s.Choice(
        "a way to consent", ["ask", "auto"], "With `auto`, nobody is asked; by default, `ask`."
    )
    talk = s.word(TALK, "With `none`, nobody can show a hand, signal or chat. By default, `free`.")
    draws = s.word(DRAWS, "With `manual`, people draw real cards and name each with `reveal`.")
    seed = s.Text(
        LONGEST_SEED,
        "Fixes all chance; by default, 128 random bits. A short one can be guessed from the deal.",
    )
    position = s.nested(input_schema(Position), "Starts the game from here instead of the deal.")
    move_seconds = s.Seconds(
        0.1, _MONTH, "Time for each decision, after which it is made for the seat."
    )
    bot_seconds = s.Seconds(0, 60, "A pause before each bot action; by default, 0.")
    listed = s.Flag("Shows the game in the lobby, where anybody may join it.")
    hints = s.Flag("With false, nobody gets a hint or hands their seat to a bot. By default, true.")
    slow = s.Flag("Seats start with the preferences `never` and `auto`, for the fewest waits.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Options:
        position = data.get("position")
        mode = MODES.get(data.get("mode", ""))
        fewest = mode.seats[0] if mode and mode.seats else pieces.MIN_SEATS
        count = len(position.seats) if position else fewest
        seats = data.pop("seats", (SeatChoice(),) * count)
        variant = _variant(data, len(seats))
        seed = data.pop("seed", None) or secrets.token_hex(16)
        options = Options(seats=seats, variant=variant, seed=seed, **data)
        if found := faults(options):
            raise ValidationError([{path: cause} for path, cause in found])
        return replace(options, position=_spelled_out(position, variant)) if position else options


def _spelled_out(position: Position, variant: Variant) -> Position:
    if position.actions_left is None:
        role = rulebook(variant).roles[position.seats[position.active].role]
        position = replace(position, actions_left=role.actions)
    if pieces.REST_OF_DECK in (position.player_deck or ()):
        position = replace(position, epidemics_left=epidemics_left(position, variant))
    return position


def _variant(data: dict[str, Any], seats: int) -> Variant:
    """Takes the variant's fields out of `data`."""
    epidemics = data.pop("epidemics", pieces.MIN_EPIDEMICS)
    expansions = tuple(sorted({*data.pop("expansions", ())}))
    challenges = tuple(sorted({*data.pop("challenges", ())}))
    mode, count = data.pop("mode", "standard"), data.pop("event_count", None)
    if count is None and expansions and "event_cards" not in data:
        count = _EVENT_CARDS_PER_SEAT * max(seats, pieces.MIN_SEATS)
        count = min(count, len(rulebook_for(expansions, challenges, mode).event_cards))
    pool = data.pop("event_cards", rulebook_for(expansions, challenges, mode).event_cards)
    draws = data.pop("draws", "seeded")
    is_open = epidemics == pieces.MIN_EPIDEMICS or draws == "manual"
    return Variant(
        epidemics,
        tuple(sorted(pool)),
        data.pop("hands", "open" if is_open else "private"),
        data.pop("consent", "ask"),
        expansions,
        challenges,
        data.pop("talk", "free"),
        None if count == len(pool) else count,
        mode,
        draws,
    )


_OPTIONS = OptionsSchema()


def options_from_json(data: object) -> Options:
    """Reads input, and draws a seed if it has none. Raises `Malformed`."""
    if type(data) is not dict or not isinstance(data.get("seed"), str) or "position" in data:
        return _load(data)
    # Games are often made by the thousand, alike but for the seed, and a schema is slow.
    rest = {name: value for name, value in data.items() if name != "seed"}
    try:
        alike = _load_once(json.dumps(rest, allow_nan=False))
        return replace(alike, seed=str(_OPTIONS.fields["seed"].deserialize(data["seed"])))
    except (TypeError, ValueError, RecursionError, ValidationError):
        return _load(data)


def _load(data: object) -> Options:
    options: Options = s.load(_OPTIONS, data)
    return options


_write_seat = writer(SeatChoice)


@lru_cache(maxsize=64)
def _load_once(text: str) -> Options:
    return _load(json.loads(text))


def options_to_json(options: Options) -> dict[str, Any]:
    """The options with their secrets, the seed and the position, as a record has them."""
    data = {
        "seed": options.seed,
        "seats": [{"role": None} | _plain(_write_seat(seat)) for seat in options.seats],
        **_chosen(options.variant),
        "position": options.position and _plain(asdict(options.position)),
        "move_seconds": options.move_seconds,
        "bot_seconds": options.bot_seconds or None,
        "listed": options.listed or None,
        "hints": None if options.hints else False,
        "slow": options.slow or None,
    }
    return {name: value for name, value in data.items() if value is not None}


def _chosen(variant: Variant) -> dict[str, Any]:
    """Without the fields that have a default and keep it, so a base game's record stays plain."""
    given = [f.name for f in fields(variant) if getattr(variant, f.name) != f.default]
    return {name: _plain(getattr(variant, name)) for name in given}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items() if inner is not None}
    return [_plain(inner) for inner in value] if isinstance(value, tuple) else value
