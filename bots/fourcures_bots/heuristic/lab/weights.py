"""What In the Lab's things are worth, in the points of the base game's weights."""

LAB_ACTION = 4.0
WANTED_SAMPLE = 3.0
"""Added to a treatment whose cube the research needs."""
STATION = 4.0
"""Added to a new station, for its free lab action and the shorter way to the others."""
SUPPLY_TO_KEEP = 3
"""The lab leaves at least so many cubes in a color's supply."""
CARD_ON_A_LINE = 0.5
CARD_OFF_THE_LINES = 0.3
"""A card, or its hand-over, as a share of what it is worth without the lab."""

# The cost of research is counted in actions.
SAMPLE_ACTIONS = 1.5
ABSENT_SAMPLE_ACTIONS = 6.0
"""For a color with no cube on the board."""
MISSING_CARD_ACTIONS = 2.0
PURPLE_ACTIONS = 8.0
"""Added while another color is uncured: purple can also be cleared from the board."""
ACTIONS_TO_SEQUENCE = 16.0
"""A line that would cost more is worth trying another sequence card for."""

EXCHANGE = 0.5
"""Ending the turn at a station, as a share of what the CDC could do there."""
SOLO_ROLE = 3.0
"""A role matters so much more when it is the only one."""
CDC_STEP = 1.0
