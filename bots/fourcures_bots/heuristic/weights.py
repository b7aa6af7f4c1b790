"""What things are worth, in points. Tuned by self-play at 4 epidemics with 2 to 4 seats."""

CURE = 25.0
WINNING_CURE = 1000.0
HAND_BY_CARDS_LACKING = (34.0, 12.0, 4.7, 2.0, 0.55, 0.0)
"""An uncured color's best hand."""
SPARE_CARD = 0.8
CARD_FOR_TEAMMATE = 0.15
"""A card that a teammate collects, as a share of what it would be worth in that hand."""
SCARCE_CARD = 3.4
"""Added for a color of which few cards remain."""

HAND_OVER = 0.5
"""A hand-over now, as a share of what it adds to the best hand."""
MEETING = 0.45
"""The same for ending the turn where a teammate can come for it."""
MEETING_FADE = 0.8
"""For each step that the teammate must come."""
CALL = 1.5
"""The Researcher's ending her turn with a private hand, for each color that she could spare."""
ESCORT = 1.5
"""The Dispatcher's moving a full set one step nearer to a station."""

ASKED_TO_MEET = 6.0
ASKED_TO_HAND_OVER = ASKED_TO_MEET + 2
ASKED_TO_TREAT = 6.0
"""What heeding a teammate's signal is worth in itself: about a usual turn's work."""
CLAIMED_CARD = 0.5
"""Added to a card of a color that a teammate says it collects."""

CUBE_BY_COUNT = (0.2, 0.5, 1.0)
"""Removing a city's first, second or third cube."""
CUBE_IF_DRAWN = (0.3, 1.0, 6.6)
"""Added, times the chance that the city is drawn within a round or so."""
FULL_NEIGHBOR = 0.45
OUTBREAK_ALARM = 0.13
"""Every cube matters this much more with each outbreak."""
LOW_SUPPLY = 8
SHORTAGE = 0.33
"""Added to a cube for each that its supply is below `LOW_SUPPLY`."""
TEAMMATE_IS_NEARER = 0.75
QUARANTINED = 0.33
QUARANTINE = 0.5
"""The share of a neighborhood's danger that the Quarantine Specialist earns by staying there."""

STATION_PER_STEP_SAVED = 0.055
EVENT_CARD_IN_HAND = 1.8
AIRLIFT = 7.4
"""What keeping an event card is worth; Airlift is worth more than the others."""
UNPLAYABLE_EVENT_CARD = 6.0
"""A city card must cost more than this for an event card with no use now to go in its place."""
QUIET_NIGHT_OUTBREAKS = 0.45
"""The outbreaks to expect from an infection step before One Quiet Night is played."""
FORECAST_OUTBREAKS = 0.3

PATIENCE = 0.96
"""What is left of an errand's worth for each action until it is done."""
NEXT_TURN = 0.45
NEXT_TURN_PATIENCE = 0.78
"""The same for an errand that cannot be finished in this turn."""


def hand_worth(lacking: int) -> float:
    return HAND_BY_CARDS_LACKING[min(lacking, len(HAND_BY_CARDS_LACKING) - 1)]


def card_worth(lacking: int) -> float:
    """What one more card adds to a hand that lacks so many."""
    return hand_worth(lacking - 1) - hand_worth(lacking) if lacking else 0
