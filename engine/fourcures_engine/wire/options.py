"""A game's options, and the position among them, as JSON."""

import secrets
from dataclasses import asdict
from typing import Any, get_args

from marshmallow import ValidationError, post_load

from ..core import pieces
from ..core.board import CITIES
from ..core.options import REST_OF_DECK, Options, Player, Position, SeatChoice, Variant
from ..core.position import faults, repeated
from . import schema as s

LONGEST_NAME = 200
LONGEST_SEED = 1000
_LONGEST_BOT_LABEL = 4096
_MOST_CARDS = 100
_MONTH = 30 * 24 * 3600


def _deck(noun: str, cards: tuple[str, ...]) -> s.Items:
    description = (
        f'Top first. "{REST_OF_DECK}", at most once, stands for the cards named nowhere else; '
        "without it they are out of the game."
    )
    return s.Items(s.Choice(noun, (*cards, REST_OF_DECK)), 0, _MOST_CARDS, description)


def _sizes(description: str) -> s.Items:
    return s.Items(s.Whole(1, _MOST_CARDS), 0, _MOST_CARDS, description)


class PositionSeatSchema(s.StrictSchema):
    """A seat in a position."""

    role = s.role("The seat's role.", required=True)
    city = s.city("Where its pawn stands; by default, atlanta.")
    hand = s.Items(s.card(), 0, pieces.HAND_LIMIT, "Its cards.")
    stored = s.event_card("The Contingency Planner's stored event.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Player:
        return Player(**data)


class PositionSchema(s.StrictSchema):
    """A game in the middle of a turn's actions: a puzzle, a test, a table game carried over."""

    seats = s.Items(
        s.nested(PositionSeatSchema),
        pieces.MIN_SEATS,
        pieces.MAX_SEATS,
        "The seats.",
        required=True,
    )
    active = s.seat("Whose turn it is; by default, seat 0's.")
    actions_left = s.Whole(1, pieces.ACTIONS_PER_TURN, "By default, all four.")
    stations = s.Items(s.city(), 0, pieces.STATION_LIMIT, "By default, atlanta alone.")
    outbreaks = s.Whole(0, pieces.LOSING_OUTBREAK - 1, "Outbreaks so far.")
    epidemics_drawn = s.Whole(0, pieces.MAX_EPIDEMICS, "Epidemics so far, which set the rate.")
    cubes = s.Table(
        s.city(), s.Table(s.color(), s.Whole(0, pieces.CUBES_PER_CITY)), "By city, then color."
    )
    diseases = s.Table(
        s.color(), s.Choice("a disease's state", get_args(pieces.Disease)), "By color."
    )
    player_deck = _deck("a player card", (*CITIES, *pieces.EVENT_CARDS, pieces.EPIDEMIC))
    player_pile_sizes = _sizes("Divides the player deck, from the top, into piles.")
    player_discard = s.Items(s.card(), 0, _MOST_CARDS, "Oldest first.")
    infection_deck = _deck("a city", CITIES)
    infection_layer_sizes = _sizes("Divides the infection deck, from the top, into layers.")
    infection_discard = s.Items(s.city(), 0, _MOST_CARDS, "Oldest first.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Position:
        for deck in ("player_deck", "infection_deck"):
            if data.get(deck, ()).count(REST_OF_DECK) > 1:
                raise ValidationError(f'"{REST_OF_DECK}" may stand only once in a deck', deck)
        return Position(**data)


class SeatChoiceSchema(s.StrictSchema):
    """A seat of a new game. Without a bot it is open."""

    role = s.role("By default, dealt from the seed.")
    bot = s.Text(_LONGEST_BOT_LABEL, "The bot that plays it: a name from `GET /v1/bots`.")
    name = s.Text(LONGEST_NAME, "What to call the seat.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> SeatChoice:
        return SeatChoice(**data)


class OptionsSchema(s.StrictSchema):
    """A game's options. All are optional."""

    seats = s.Items(
        s.nested(SeatChoiceSchema), pieces.MIN_SEATS, pieces.MAX_SEATS, "By default, two open ones."
    )
    epidemics = s.Whole(
        pieces.MIN_EPIDEMICS, pieces.MAX_EPIDEMICS, "The difficulty; by default, 4."
    )
    event_cards = s.Items(
        s.event_card(), 0, len(pieces.EVENT_CARDS), "The event cards in use; by default, all."
    )
    hands = s.Choice(
        "a way to hold hands",
        ["open", "private"],
        "By default, open with 4 epidemics and private with more.",
    )
    consent = s.Choice(
        "a way to consent", ["ask", "auto"], "With `auto`, nobody is asked; by default, `ask`."
    )
    seed = s.Text(
        LONGEST_SEED,
        "Fixes all chance; by default, 128 random bits. A short one can be guessed from the deal.",
    )
    position = s.nested(PositionSchema, "Starts the game from here instead of the deal.")
    move_seconds = s.Seconds(
        0.1, _MONTH, "Time for each decision, after which it is made for the seat."
    )
    bot_seconds = s.Seconds(0, 60, "A pause before each bot action; by default, 0.")
    listed = s.Flag("Shows the game in the lobby, where anybody may join it.")

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Options:
        variant = _variant(data)
        position = data.get("position")
        count = len(position.seats) if position else pieces.MIN_SEATS
        seats = data.pop("seats", (SeatChoice(),) * count)
        for role in repeated(seat.role for seat in seats if seat.role):
            raise ValidationError(f"the role {role} is there twice", "seats")
        if position:
            _check_position(position, seats, variant)
        seed = data.pop("seed", None) or secrets.token_hex(16)
        return Options(seats=seats, variant=variant, seed=seed, **data)


def _variant(data: dict[str, Any]) -> Variant:
    """Takes the variant's fields out of `data`."""
    epidemics = data.pop("epidemics", pieces.MIN_EPIDEMICS)
    event_cards = data.pop("event_cards", pieces.EVENT_CARDS)
    for card in repeated(event_cards):
        raise ValidationError(f"{card} is there twice", "event_cards")
    hands = data.pop("hands", "open" if epidemics == pieces.MIN_EPIDEMICS else "private")
    return Variant(epidemics, tuple(sorted(event_cards)), hands, data.pop("consent", "ask"))


def _check_position(position: Position, seats: tuple[SeatChoice, ...], variant: Variant) -> None:
    if found := [{path: cause} for path, cause in faults(position, variant)]:
        raise ValidationError(found, "position")
    if len(seats) != len(position.seats):
        cause = f"there are {len(seats)} here and {len(position.seats)} in the position"
        raise ValidationError(cause, "seats")
    for index, (seat, player) in enumerate(zip(seats, position.seats, strict=True)):
        if seat.role not in (None, player.role):
            cause = f"seat {index} is the {seat.role} here and the {player.role} in the position"
            raise ValidationError(cause, "seats")


_OPTIONS = OptionsSchema()


def options_from_json(data: object) -> Options:
    """Reads input, and draws a seed if it has none. Raises `Malformed`."""
    options: Options = s.load(_OPTIONS, data)
    return options


def options_to_json(options: Options) -> dict[str, Any]:
    """The options with their secrets, the seed and the position, as a record has them."""
    data = {
        "seed": options.seed,
        "seats": [{"role": None} | _plain(asdict(seat)) for seat in options.seats],
        **variant_to_json(options.variant),
        "position": options.position and _plain(asdict(options.position)),
        "move_seconds": options.move_seconds,
        "bot_seconds": options.bot_seconds or None,
        "listed": options.listed or None,
    }
    return {name: value for name, value in data.items() if value is not None}


def variant_to_json(variant: Variant) -> dict[str, Any]:
    return {
        "epidemics": variant.epidemics,
        "event_cards": list(variant.event_cards),
        "hands": variant.hands,
        "consent": variant.consent,
    }


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items() if inner is not None}
    return [_plain(inner) for inner in value] if isinstance(value, tuple) else value
