"""What things are worth, in points. A cure is worth about 30."""

CURE = 30.0
WINNING_CURE = 1000.0
HAND_BY_CARDS_LACKING = (21.0, 10.0, 4.5, 2.0, 0.7, 0.0)
"""An uncured color's best hand."""
SPARE_CARD = 0.4
CARD_FOR_TEAMMATE = 0.3
"""A card that a teammate collects, as a share of what it would be worth in that hand."""
SCARCE_CARD = 2.0
"""Added for a color of which few cards remain."""

HAND_OVER = 1.0
"""A hand-over now, as a share of what it adds to the best hand."""
MEETING = 0.7
"""The same for ending the turn where a teammate can come for it."""
MEETING_FADE = 0.8
"""For each step that the teammate must come."""
ESCORT = 1.5
"""The Dispatcher's moving a full set one step nearer to a station."""

CUBE_BY_HEIGHT = (0.3, 0.6, 1.5)
"""Removing a city's first, second or third cube."""
CUBE_IF_DRAWN = (0.3, 1.5, 7.0)
"""Added, times the chance that the city is drawn within a round or so."""
FULL_NEIGHBOR = 0.5
OUTBREAK_ALARM = 0.12
"""Every cube matters this much more with each outbreak."""
LOW_SUPPLY = 8
SHORTAGE = 0.5
"""Added to a cube for each that its supply is below `LOW_SUPPLY`."""
TEAMMATE_IS_NEARER = 0.75
QUARANTINED = 0.5
QUARANTINE = 0.5
"""The share of a neighborhood's danger that the Quarantine Specialist earns by staying there."""

STATION_PER_STEP_SAVED = 0.06
EVENT_IN_HAND = 2.0
AIRLIFT = 3.5
QUIET_NIGHT_OUTBREAKS = 0.6
"""The outbreaks to expect from an infection step before One Quiet Night is played."""
FORECAST_OUTBREAKS = 0.4

PATIENCE = 0.95
"""What is left of an errand's worth for each action until it is done."""
NEXT_TURN = 0.5
NEXT_TURN_PATIENCE = 0.75
"""The same for an errand that cannot be finished in this turn."""
