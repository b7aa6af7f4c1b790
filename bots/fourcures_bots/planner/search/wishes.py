"""What teammates have asked of a seat, and how far a plan grants it."""

from fourcures_sim.model.arrays import CITIES_OF
from fourcures_sim.model.queries import cubes_in, distance, lacking
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Record
from fourcures_sim.tables import COLORS

# In wishes granted.
_ON_THE_WAY = 0.5
_CARD_HANDED = 1.5
_CARD_KEPT = 0.2
# In points of the hand-made score.
_STEER_PER_WISH = 20.0
_STEER_PER_STEP = 4.0


class Wishes(Record):
    """Whom to bring cards is in `State.collected`."""

    seat: int  # who is asked
    meet: int  # the cities to end the turn in
    last_stops: int  # those of them where arriving ends the signal, so it had better come last
    handed: int  # the cards that are to change hands at a meeting
    hand_overs: int  # the cities of those meetings
    treat: int
    cards: int  # those of the colors that teammates collect
    price: float  # the most chance of winning that one wish is worth
    shift: float  # from the network's log-odds to honest ones
    weight: float  # the price in log-odds while the search heeds the wishes, else 0


@compiled
def granted(wishes: Wishes, before: State, after: State) -> float:
    """How many of the wishes a plan grants. A part of the way counts for a part."""
    left_hand = before.hand[wishes.seat] ^ after.hand[wishes.seat]
    spent = wishes.handed & after.player_discard & ~before.player_discard
    handed = wishes.handed & left_hand & ~spent
    # A meeting is over once its card has changed hands, and pointless once that is spent.
    wishes_granted = _CARD_HANDED * count(handed)
    for city in members(wishes.meet & ~wishes.hand_overs if handed | spent else wishes.meet):
        start = distance(before, before.city[wishes.seat], city)
        left = distance(before, after.city[wishes.seat], city)
        wishes_granted += _ON_THE_WAY * max(0, start - left) / max(1, start) if left else 1.0
    for city in members(wishes.treat):
        wishes_granted += _is_treated(before, after, city)
    for color in range(COLORS):
        if wishes.cards & CITIES_OF[color]:
            wishes_granted += _help_with(wishes.seat, before, after, color)
    return wishes_granted


@compiled
def steering(wishes: Wishes, before: State, after: State) -> float:
    """What to add to the hand-made score, so that the beam finds the plans that grant them."""
    points = _STEER_PER_WISH * granted(wishes, before, after)
    for city in members(wishes.treat):
        if not _is_treated(before, after, city):
            points -= _STEER_PER_STEP * distance(after, after.city[wishes.seat], city)
    return points


@compiled
def _is_treated(before: State, after: State, city: int) -> bool:
    removed = 0
    for color in range(before.colors):
        removed += cubes_in(before, city, color) - cubes_in(after, city, color)
    return removed > 0


@compiled
def _help_with(seat: int, before: State, after: State, color: int) -> float:
    """Each card brought to a collector counts, and each taken from it or spent counts against."""
    if has(after.cured, color):
        return 1.0
    suit = CITIES_OF[color]
    brought = 0
    for other in range(before.seats):
        if other != seat and before.collected[other] & suit:
            brought += lacking(before, other, color) - lacking(after, other, color)
    return brought - _CARD_KEPT * count(after.player_discard & before.hand[seat] & suit)
