"""What In the Lab's things are worth, in the points of the base game's weights."""

LAB_ACTION = 4.0
WORK_AHEAD = 1.5
"""Added for each that is due but does not fit into this turn."""
EARLY_WORK = 0.4
"""The share left while samples are missing, since the work is better done in one visit."""
SAMPLES_TO_COMMIT = 1
"""A line gets its color once no more are missing, or by an action that is to spare."""
LAST_CURE = 2.5
WANTED_SAMPLE = 4.0
"""Added to a treatment whose cube the research needs."""
STATION = 5.0
"""Added to a new station, for its free lab action and the shorter way to the others."""
CUBE_BY_COUNT = (1.0, 1.7, 1.7)
"""Cures come later, so a city's second and third cube matter so much more."""
LOW_SUPPLY = 12
SHORTAGE = 0.2
"""Added to a cube for each that its supply is below `LOW_SUPPLY`, since growing draws on it."""
SUPPLY_TO_KEEP = 3
"""The lab leaves at least so many cubes in a color's supply."""
SUPPLY_TO_STOCK = 9
MOST_IN_STOCK = 3
"""A cube that no line waits for is kept only above this supply, and up to so many of a color."""
CARD_PRICE = 0.4
"""Cures take fewer cards from one hand and more actions, so cards are spent more freely."""
CARD_ON_A_LINE = 0.5
CARD_OFF_THE_LINES = 0.3
"""A card, or its hand-over, as a share of what it is worth without the lab."""

# The cost of research is counted in actions.
SAMPLE_ACTIONS = 2.0
ABSENT_SAMPLE_ACTIONS = 6.0
"""For a color with no cube on the board."""
MISSING_CARD_ACTIONS = 1.2
PURPLE_ACTIONS = 8.0
"""Added while another color is uncured: purple can also be cleared from the board."""
ACTIONS_TO_SEQUENCE = 12.0
"""A line that would cost more is worth trying another sequence card for."""

EXCHANGE = 0.5
"""Ending the turn at a station, as a share of what the CDC could do there."""
SOLO_ROLE = 3.0
"""A role matters so much more when it is the only one."""
CDC_STEP = 1.0
