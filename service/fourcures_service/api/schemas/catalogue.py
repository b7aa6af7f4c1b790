"""The reply that says what is in the box."""

from marshmallow import Schema

from fourcures_engine.core import pieces

from . import fields as f
from . import vocabularies as words


class _Content(Schema):
    expansion = f.or_null(f.text("The expansion that brings it; null in the base game."))
    challenge = f.or_null(f.text("The challenge that brings it, if it takes one."))


class RoleInfoSchema(_Content):
    """A role and its numbers."""

    id = f.word(words.ROLE)
    hand_limit = f.whole("The most cards that it may hold.")
    actions = f.whole("Its actions in a turn.")
    cure_cards = f.whole("The cards that it pays for a cure.")
    parts_with_any_card = f.flag("Whether any city card may leave its hand in a hand-over.")
    commands = f.many(f.text(), "The types of command that are its own.")


class EventCardInfoSchema(_Content):
    """An event card."""

    id = f.word(words.EVENT_CARD, "Also the `type` of the command that plays it.")
    lasts = f.or_null(f.text("For one of a position's `lasting_events`: `round` or `until_used`."))


class ChallengeCardInfoSchema(_Content):
    """A card that a challenge shuffles into a deck."""

    id = f.text("What piles call it.")
    deck = f.text("`player` or `infection`.")


class VirulentCardInfoSchema(_Content):
    """An epidemic card of the Virulent Strain challenge."""

    id = f.text("What `virulent.drawn` calls it.")
    boxes = f.whole("The most cubes that it takes out of the game.")


class DiseaseInfoSchema(_Content):
    """A disease."""

    id = f.word(words.COLOR)
    cubes = f.whole("How many cubes it has.")
    can_be_virulent = f.flag("Whether it can become the virulent strain.")


class ExpansionInfoSchema(Schema):
    """An expansion."""

    id = f.word(pieces.EXPANSION)
    needs = f.many(f.word(pieces.EXPANSION), "The expansions that must come with it.")


class ChoiceInfoSchema(Schema):
    """A challenge or a mode."""

    id = f.text("What its option calls it.")
    expansion = f.word(pieces.EXPANSION, "The expansion that brings it.")
    excludes = f.many(f.text(), "The challenges, roles and event cards that it cannot go with.")


class OptionRangeSchema(_Content):
    """The counts that an option allows. Of several that apply to a game, the last holds."""

    mode = f.or_null(f.text("The mode in which it applies, if it takes one."))
    min = f.whole("The least.")
    max = f.whole("The most.")


class RuleLimitsSchema(Schema):
    """Numbers that hold for every role."""

    stations = f.whole("The most stations on the board.")
    cubes_per_city = f.whole("The most cubes of a color in a city; one more is an outbreak.")
    cards_per_draw = f.whole("The player cards drawn in a turn.")


class TracksSchema(Schema):
    """The board's tracks."""

    infection_rates = f.many(f.whole(), "By the number of epidemics drawn; the last one stays.")
    losing_outbreak = f.whole("The outbreak that loses the game.")


class CatalogueSchema(Schema):
    """What is in the box. In each list the base game comes first, and what is new goes last."""

    roles = f.many(f.one(RoleInfoSchema), "Every role.")
    event_cards = f.many(f.one(EventCardInfoSchema), "Every event card.")
    challenge_cards = f.many(f.one(ChallengeCardInfoSchema), "Each, once for each source.")
    virulent_cards = f.many(f.one(VirulentCardInfoSchema), "Every virulent card.")
    diseases = f.many(f.one(DiseaseInfoSchema), "Every disease, once for each source.")
    expansions = f.many(f.one(ExpansionInfoSchema), "Every expansion.")
    challenges = f.many(f.one(ChoiceInfoSchema), "Every challenge.")
    modes = f.many(f.one(ChoiceInfoSchema), "Every mode but the standard one.")
    seats = f.many(f.one(OptionRangeSchema), "How many may play.")
    epidemics = f.many(f.one(OptionRangeSchema), "How many epidemics a game may have.")
    limits = f.one(RuleLimitsSchema)
    tracks = f.one(TracksSchema)
