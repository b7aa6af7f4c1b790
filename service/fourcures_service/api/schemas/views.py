"""A game as one viewer sees it, and the other replies about games."""

from typing import Any

from marshmallow import Schema

from fourcures_engine.core.view import SeatView, View
from fourcures_engine.play.secrets import Cost

from . import fields as f
from . import vocabularies as words
from .commands import COMMAND
from .declared import declared_schema
from .events import EVENT
from .table import GameOptionsSchema, MessageSchema, moment


class PreferencesSchema(Schema):
    """What a seat wants to be asked."""

    windows = f.word(words.WINDOWS)
    consent = f.word(words.CONSENT)
    watch_seconds = f.optional(f.number("Its time for watching one event; absent if none."))


class OccupantSchema(Schema):
    """Who has a seat."""

    open = f.flag("Whether anybody may take it.")
    name = f.or_null(f.text("What to call it: plain text, never markup."))
    bot = f.or_null(f.text("The bot that plays it now."))
    role = f.or_null(f.word(words.ROLE, "Null until the deal, unless it was chosen."))


_SeatInGame: Any = declared_schema(SeatView)
_Game: Any = declared_schema(View)


class SeatSchema(OccupantSchema, _SeatInGame):  # type: ignore[misc]
    """A seat, its pawn and its cards."""

    preferences = f.one(PreferencesSchema)
    held = f.optional(f.flag("True until its player has come to this rematch; else absent."))


class ExposedSchema(Schema):
    """Cards of yours that a teammate's `legal` names in that teammate's turn."""

    seat = f.whole("The teammate.")
    cards = f.cities("The cards.")


class ViewSchema(_Game):  # type: ignore[misc]
    """What one seat, or a spectator, may know of a game."""

    id = f.text("The game. Whoever has its id may watch it and take an open seat.")
    version = f.whole("The number of the game's latest event, from 1.")
    options = f.one(GameOptionsSchema)
    seats = f.many(f.one(SeatSchema), "In seat order, from 0.")
    moves = f.whole("How many moves stand: the `move` at which a fork would go on from here.")
    deadline = f.or_null(moment("When the clock runs out; null without one."))
    rematch = f.or_null(f.text("The id of the game that follows this one, if any."))
    can_undo = f.flag("Whether you can take your latest action back.")
    why_no_undo = f.or_null(
        f.text("The code that an undo would be refused with; null unless you play and cannot.")
    )
    exposed = f.optional(
        f.many(
            f.one(ExposedSchema),
            "Only where a teammate could take a card of your private hand, and so sees it.",
        )
    )


class NewGameSchema(ViewSchema):
    """A new game's view, and its host's token."""

    host_token = f.text("Hands seats to bots, opens them, chats and abandons. It is no seat's.")


class OutcomeSchema(ViewSchema):
    """Your view just after a request, and the events that it caused."""

    events = f.many(f.UnionField(EVENT), "In order; none if nothing changed.")


_WHY_FINAL = "A sentence that says why it could not be undone, or null."


class TurnOutcomeSchema(OutcomeSchema):
    """Your view after a list of commands, and the events that it caused."""

    applied = f.whole("How many of the commands were played. Send the others again.")
    final = f.optional(
        f.or_null(
            f.text(
                "Only in a dry run: null if an undo would take the list back, even after a bot's "
                "consent. Else the code that says why not, such as `undo_after_secret`."
            )
        )
    )
    why_final = f.optional(f.or_null(f.text(f"Only in a dry run. {_WHY_FINAL}")))
    cost = f.optional(f.one(declared_schema(Cost)))
    foreseen = f.optional(
        f.many(
            f.UnionField(EVENT),
            "Only in a dry run: the own events of the command that it stopped before, such as a "
            "last action without the draw. None if they could show a secret or need consent.",
        )
    )


class WaySchema(Schema):
    """Several actions that bring a pawn to a city."""

    commands = f.many(f.UnionField(COMMAND), "Moves, and any treatment that leaving takes.")
    cost = f.one(declared_schema(Cost))
    why_final = f.or_null(f.text(_WHY_FINAL))


class WaysSchema(Schema):
    """The ways to a city."""

    ways = f.many(f.one(WaySchema), "None unless the game waits for your actions.")
    too_far = f.or_null(f.whole("The actions that it takes for no card, if you have fewer left."))


class TimeSchema(Schema):
    """The clock that deadlines are on."""

    now = moment("The time.")


class TakenSeatSchema(Schema):
    """A seat that is yours now."""

    seat = f.whole("Its number, from 0.")
    token = f.text("Send it as `Authorization: Bearer`. Keep it: it is not shown again.")


class RematchSchema(Schema):
    """The game that follows a finished one."""

    id = f.text("The new game.")
    token = f.text("Yours in it: the same seat's, or the host's.")


class ListedGameSchema(Schema):
    """A game in the lobby."""

    id = f.text("The game.")
    version = f.whole("The number of its latest event.")
    status = f.word(words.STATUS)
    created_at = moment("When it was created.")
    options = f.one(GameOptionsSchema)
    turn = f.whole("Counts from 1; 0 until the deal.")
    seats = f.many(f.one(OccupantSchema), "In seat order.")


class LobbyPageSchema(Schema):
    """Listed games that are not over."""

    games = f.many(f.one(ListedGameSchema), "Newest first.")
    next = f.or_null(f.text("The `after` of the following page; null on the last."))


class PlanSchema(Schema):
    """A way to play on."""

    command = f.UnionField(COMMAND)
    reason = f.or_null(f.text("Why, in an English sentence, if the bot says."))
    message = f.optional(f.one(MessageSchema))
    win_chance = f.or_null(f.number("Its estimate of the chance of winning, from 0 to 1, if any."))
    plan = f.many(f.UnionField(COMMAND), "The line that it has in mind, if it has one.")


class RatingSchema(Schema):
    """Your turn, since you last learned anything, beside the best that was found from there."""

    win_chance = f.number("With your moves and the rated one, from 0 to 1.")
    best_win_chance = f.number("With the best plan.")
    better = f.many(f.UnionField(COMMAND), "That plan; empty if the two are too close to tell.")
    reason = f.or_null(f.text("For that plan."))
    message = f.optional(f.one(MessageSchema))


class HintSchema(PlanSchema):
    """What a bot would do from your view."""

    version = f.whole("The version that it looked at.")
    bot = f.text("The bot's name.")
    alternatives = f.optional(f.many(f.one(PlanSchema), "Distinct plans, this best one first."))
    rating = f.optional(f.one(RatingSchema))


class ReviewedTurnSchema(Schema):
    """How one turn changed the chance of winning."""

    turn = f.whole("Its number, from 1.")
    seat = f.whole("Whose it was.")
    move = f.whole("The index of its first move in the record's `moves`.")
    chance = f.number("The chance at its end, from 0 to 1.")
    decisions = f.number("How much of the change came from what the seats chose.")
    luck = f.number("How much came from the cards.")


class MistakeSchema(Schema):
    """A move that cost something, judged by what its seat could see."""

    move = f.whole("Its index in the record's `moves`.")
    turn = f.whole("The turn in which it was made.")
    seat = f.whole("Who made it.")
    played = f.UnionField(COMMAND)
    better = f.UnionField(COMMAND)
    played_plan = f.many(f.UnionField(COMMAND), "`played`, and what was made along with it.")
    better_plan = f.many(f.UnionField(COMMAND), "What to do from that move on. It holds `better`.")
    cost = f.number("The chance of winning that it gave away, from 0 to 1.")
    reason = f.or_null(f.text("Why the other was better, in an English sentence."))
    why = f.or_null(f.one(MessageSchema))


class ReviewSchema(Schema):
    """Where a finished game was won or lost."""

    start = f.number("The chance of winning before the first turn, from 0 to 1.")
    turns = f.many(f.one(ReviewedTurnSchema), "In order.")
    mistakes = f.many(f.one(MistakeSchema), "The costliest first.")


class ReviewUnderWaySchema(Schema):
    """A review that is not ready."""

    progress = f.number("From 0 to 1.")
