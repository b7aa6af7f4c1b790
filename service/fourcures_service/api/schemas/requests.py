"""Bodies and query strings, apart from the engine's options, commands and records."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from marshmallow import post_load, pre_load
from marshmallow.validate import Regexp

from fourcures_bots.advising import MOST_ALTERNATIVES
from fourcures_engine.core import pieces
from fourcures_engine.core.options import SeatChoice
from fourcures_engine.messages import LANGUAGES
from fourcures_engine.wire import schema as s
from fourcures_engine.wire.inputs import CommandField, input_schema
from fourcures_engine.wire.options import OptionsSchema
from fourcures_engine.wire.records import MOST_MOVES
from fourcures_table.turns import MOST_COMMANDS
from fourcures_table.watching import MOST_WATCH_SECONDS

from ...bounds import LONGEST_CHAT, LONGEST_NAME, LONGEST_WAIT
from ...store.projections.lobby import CURSOR_PATTERN
from ...usecases.game_creation import Fork
from . import fields as f
from . import vocabularies as words

EVENTS_A_PAGE, GAMES_A_PAGE = 500, 50
REVIEW_WAIT = 25
_LAST_VERSION = 2**31 - 1
_OPTIONS, _SEAT = OptionsSchema().fields, input_schema(SeatChoice)().fields


def version(least: int, description: str | None = None) -> s.Whole:
    return s.Whole(least, _LAST_VERSION, description)


def entrant_token() -> s.Text:
    return s.Text(100, "Needed to seat an `@entrant` that is not public: its token.")


class GameRequestSchema(OptionsSchema):
    """A new game's options. All are optional."""

    entrant_token = entrant_token()

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Any:
        data.pop("entrant_token", None)  # The route takes it from the JSON.
        return super()._build(data)


class NoFieldsSchema(s.StrictSchema):
    """An empty object; the body may as well be left out."""


class SeatAssignmentSchema(s.StrictSchema):
    """Who plays a seat from now on."""

    bot = f.or_null(s.Text(LONGEST_NAME, "A name from `GET /v1/bots`, or null.", required=True))
    entrant_token = f.or_null(entrant_token())

    @pre_load
    def _check_names(self, data: Any, **options: Any) -> Any:
        # Null is not absence here: it can revoke a token, which `{}` should not do by accident.
        checked = super()._check_names(data, **options)
        return data if isinstance(data, Mapping) else checked


class PreferencesChangeSchema(s.StrictSchema):
    """What a seat wants to be asked. What is left out stays as it is."""

    windows = s.Choice(
        "a choice of windows",
        words.WINDOWS,
        "`key` is before Intensify and before a turn's first infection card. At first, `always`.",
    )
    consent = s.Choice(
        "a way to consent", words.CONSENT, "`auto` accepts every request. At first, `ask`."
    )
    watch_seconds = s.Seconds(
        0,
        MOST_WATCH_SECONDS,
        "How long you take to watch one event, such as a move or a cube. Your clock starts when "
        "you would have caught up. At first, 0.",
    )


class SeatRequestSchema(s.StrictSchema):
    """Who sits down, and where."""

    name = s.Text(LONGEST_NAME, "What to call you.")
    seat = s.seat("The seat; by default, the first open one.")
    preferences = s.nested(PreferencesChangeSchema)
    show_hand = s.Flag("Shows your hand once it is dealt, if you may talk.")


class TurnRequestSchema(s.StrictSchema):
    """Commands to play in order."""

    commands = s.Items(CommandField(), 1, MOST_COMMANDS, "As for `/commands`.", required=True)
    dry_run = s.Flag("Only tell what would happen.")


class WaysRequestSchema(s.StrictSchema):
    """Where a pawn is to go."""

    to = s.city("The city.", required=True)
    pawn = s.seat("Whose pawn; by default, your own.")


class ChatMessageSchema(s.StrictSchema):
    """Something to say to the table and its spectators."""

    text = s.Text(LONGEST_CHAT, "Plain text.", required=True, controls="\t\n\r")


class HintRequestSchema(s.StrictSchema):
    """What else to work out."""

    alternatives = s.Whole(0, MOST_ALTERNATIVES, "How many plans to rank; by default, none.")
    rate = CommandField(metadata={"description": "The action that you mean to end your turn with."})


class ForkSeatSchema(s.StrictSchema):
    """A seat of a fork, which keeps its role. Without a bot it is open."""

    bot, name = _SEAT["bot"], _SEAT["name"]

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> SeatChoice:
        return SeatChoice(**data)


class ForkRequestSchema(s.StrictSchema):
    """Where to play on from, and with whom."""

    move = s.Whole(0, MOST_MOVES, "How many of the record's moves are kept; by default, none.")
    seats = s.Items(
        s.nested(ForkSeatSchema),
        pieces.FEWEST_SEATS,
        pieces.MOST_SEATS,
        "By default the same bots, or all seats open if bots had them all.",
    )
    move_seconds, bot_seconds = _OPTIONS["move_seconds"], _OPTIONS["bot_seconds"]
    listed = _OPTIONS["listed"]
    reshuffle = s.Flag("Deals anew what nobody had seen by then. Manual draws become seeded.")
    entrant_token = entrant_token()

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> Fork:
        data.pop("entrant_token", None)
        return Fork(**data)


class _Revealing(s.StrictSchema):
    reveal = s.Flag("Hides no hand and no hidden move. Only for a game that is over.")


_SENTENCES = "Gives each event that has a sentence a `text` in this language."


def _language(description: str) -> s.Choice:
    return s.Choice("a language", LANGUAGES, description)


class RulesQuery(s.StrictSchema):
    text = _language("The language; by default, English.")
    expansions = s.Flag("Adds the expansions' roles, cards and challenges.")


class ViewQuery(_Revealing):
    text = _language("With `Accept: text/plain`: the language; by default, English.")
    after = version(0, "The version that you have; by default 0, which every game has passed.")
    wait = s.Seconds(
        0, LONGEST_WAIT, "Seconds to wait for a version later than `after`; by default, 0."
    )
    at = version(1, "Gives the view as it was at this version. Not with `after` or `wait`.")


class PictureQuery(s.StrictSchema):
    text = _language("The language; by default, English.")
    at = version(1, "Shows the game as it was at this version.")


class ReplayQuery(_Revealing):
    at = version(1, "Gives the view as it was at this version.")


class HintQuery(s.StrictSchema):
    text = _language("The language of `reason`; by default, English.")


class ReviewQuery(HintQuery):
    wait = s.Seconds(0, REVIEW_WAIT, f"Seconds to wait for the review; by default, {REVIEW_WAIT}.")


class WaysQuery(s.StrictSchema):
    text = _language("The language of `why_final`; by default, English.")


class SentencesQuery(s.StrictSchema):
    text = _language(_SENTENCES)


class ExpectationQuery(SentencesQuery):
    expected_version = version(
        0,
        "The version that you decided on. The request is refused with `stale_version` if anything "
        "but chat or a teammate's pass or accept has happened since.",
    )


class StreamQuery(_Revealing):
    text = _language(_SENTENCES)
    after = version(0, "The last version that you have; by default 0, for every event.")


class EventsQuery(StreamQuery):
    limit = s.Whole(1, 1000, f"The most events on the page; by default, {EVENTS_A_PAGE}.")


def cursor(pattern: str) -> f.Field:
    field = f.optional(f.text("The `next` of the page before.", pattern=f"^{pattern}$"))
    field.validators.append(Regexp(rf"{pattern}\Z", error="expected the `next` of the page before"))
    return field


def _filter(option: str) -> Any:
    field = copy(_OPTIONS[option])
    field.metadata = {**field.metadata, "description": "Only games with this option."}
    return field


class LobbyQuery(s.StrictSchema):
    after = cursor(CURSOR_PATTERN)
    limit = s.Whole(1, 200, f"The most games on the page; by default, {GAMES_A_PAGE}.")
    open_seats = s.Whole(1, pieces.MOST_SEATS, "Only games with at least so many open seats.")
    status = s.Choice("a status", ["lobby", "playing"], "Only games that have this status.")
    players = s.Whole(pieces.FEWEST_SEATS, pieces.MOST_SEATS, "Only games with so many seats.")
    clock = s.Flag("Only games with `move_seconds`, or with false, only those without.")
    epidemics, hands, consent, talk = map(_filter, ("epidemics", "hands", "consent", "talk"))
    expansion = s.word(pieces.EXPANSION, "Only games with this among their expansions.")
    challenge = s.word(pieces.CHALLENGE, "Only games with this among their challenges.")
