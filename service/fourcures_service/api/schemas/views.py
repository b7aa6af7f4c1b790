"""A game as one viewer sees it, and the other replies about games."""

from marshmallow import Schema

from . import fields as f
from . import game_events
from . import vocabularies as words
from .commands import COMMAND
from .events import EVENT
from .table import GameOptionsSchema, moment


class PreferencesSchema(Schema):
    """What a seat wants to be asked."""

    windows = f.word(words.WINDOWS)
    consent = f.word(words.CONSENT)


class OccupantSchema(Schema):
    """Who has a seat."""

    open = f.flag("Whether anybody may take it.")
    name = f.or_null(f.text("What to call it: plain text, never markup."))
    bot = f.or_null(f.text("The bot that plays it now."))
    role = f.or_null(f.word(words.ROLE, "Null until the deal, unless it was chosen."))


class SeatSchema(OccupantSchema):
    """A seat, its pawn and its cards."""

    city = f.or_null(f.city("Where its pawn stands; null in the lobby."))
    hand = f.or_null(f.cards("Sorted by id; null in the lobby, or if hidden from you."))
    hand_size = f.whole("How many cards it holds.")
    hand_open = f.flag("Whether everybody sees its hand.")
    stored = f.or_null(f.word(words.EVENT_CARD, "The Contingency Planner's stored event."))
    preferences = f.one(PreferencesSchema)


class PileSchema(Schema):
    """What is left of one pile of the player deck."""

    size = f.whole("Its cards, epidemics included.")
    epidemics = f.whole("The epidemics still in it.")


class ProposalSchema(Schema):
    """A command that awaits consent."""

    seat = f.whole("Who sent it.")
    command = f.UnionField(COMMAND)


class DeclinedRequestSchema(Schema):
    """A request that may not be repeated until something else has happened."""

    seat = f.whole("Who asked.")
    type = f.word(words.COMMAND_TYPE)
    teammate = f.whole("Who declined.")


class ViewSchema(Schema):
    """What one seat, or a spectator, may know of a game."""

    id = f.text("The game. Whoever has its id may watch it and take an open seat.")
    version = f.whole("The number of the game's latest event, from 1.")
    options = f.one(GameOptionsSchema)
    status = f.word(words.STATUS)
    loss = f.or_null(f.word(words.LOSS, "Null unless the game is lost."))
    you = f.or_null(f.whole("Your seat; null for the host and for spectators."))
    turn = f.whole("Counts from 1; 0 in the lobby.")
    moves = f.whole("How many moves stand: the `move` at which a fork would go on from here.")
    active = f.or_null(f.whole("Whose turn it is; null in the lobby."))
    actions_left = f.whole("0 once the turn's actions are over.")
    phase = f.or_null(f.word(words.PHASE, "Null unless the game is being played."))
    step = f.or_null(
        f.word(words.STEP, "Where the turn goes on after a discard, a consent or a Forecast.")
    )
    waiting_for = f.many(f.whole(), "The seats that have a decision to make.")
    deadline = f.or_null(moment("When the clock runs out; null without one."))
    can_undo = f.flag("Whether you can take your latest action back.")
    operations_flight_used = f.flag("Whether the Operations Expert has flown this turn.")
    seats = f.many(f.one(SeatSchema), "In seat order, from 0.")
    cubes = game_events.cubes()
    stations = f.cities("The cities with a station.")
    supply = f.keyed(f.word(words.COLOR), f.whole(), "Cubes left, by color.")
    diseases = game_events.diseases()
    outbreaks = f.whole("Outbreaks so far; the eighth loses.")
    epidemics_drawn = f.whole("Epidemics so far.")
    epidemics_pending = f.whole("Epidemics drawn this turn that have not struck yet.")
    infection_rate = f.whole("Infection cards a turn.")
    infections_drawn = f.whole("Infection cards turned in this turn's infection step.")
    quiet_night = f.flag("Whether One Quiet Night is pending.")
    player_deck_size = f.whole("Player cards left, epidemics included.")
    player_piles = f.many(f.one(PileSchema), "The player deck from the top, less empty piles.")
    infection_layers = f.many(
        f.cities(),
        "The infection deck from the top, as a card counter knows it: each group is sorted by id, "
        "and its true order is secret. Forecast cards are groups of one.",
    )
    player_discard = f.cards("Oldest first.")
    infection_discard = f.cities("Oldest first.")
    spent_events = f.many(f.word(words.EVENT_CARD), "Stored events that have left the game.")
    passed = f.many(f.whole(), "The seats that have passed this window.")
    passed_for_turn = f.many(f.whole(), "The seats that have passed until the turn ends.")
    declined = f.many(f.one(DeclinedRequestSchema), "Requests that were just turned down.")
    proposal = f.or_null(f.one(ProposalSchema, "Null unless the phase is `consent`."))
    forecast = f.or_null(f.cities("The cards that Forecast shows, top first; else null."))
    legal = f.many(
        f.UnionField(COMMAND),
        "Every command that you may send now, ready to send, in a stable order. Allowed though "
        "unlisted: `arrange` in another order, `pass` with `until`, and `show_hand`. It can hold "
        "event cards while you are not in `waiting_for`.",
    )


class NewGameSchema(ViewSchema):
    """A new game's view, and its host's token."""

    host_token = f.text("Hands seats to bots, opens them, chats and abandons. It is no seat's.")


class OutcomeSchema(ViewSchema):
    """Your view just after a request, and the events that it caused."""

    events = f.many(f.UnionField(EVENT), "In order; none if nothing changed.")


class TakenSeatSchema(Schema):
    """A seat that is yours now."""

    seat = f.whole("Its number, from 0.")
    token = f.text("Send it as `Authorization: Bearer`. Keep it: it is not shown again.")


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


class HintSchema(Schema):
    """What a bot would do from your view."""

    version = f.whole("The version that it looked at.")
    bot = f.text("The bot's name.")
    command = f.UnionField(COMMAND)
    reason = f.or_null(f.text("Why, in an English sentence, if the bot says."))
    win_chance = f.or_null(f.number("Its estimate of the chance of winning, from 0 to 1, if any."))
    plan = f.many(f.UnionField(COMMAND), "The line that it has in mind, if it has one.")
