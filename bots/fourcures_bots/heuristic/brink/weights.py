"""What On the Brink's things are worth, in the points of the base game's weights."""

ROLE = {
    **{"scientist": 6.5, "medic": 6.5, "researcher": 6, "epidemiologist": 6, "generalist": 6},
    **{"virologist": 6, "containment_specialist": 5.5, "quarantine_specialist": 5.5, "pilot": 5.5},
    **{"dispatcher": 5, "field_director": 5, "local_liaison": 5, "operations_expert": 4.5},
    **{"archivist": 4.5, "troubleshooter": 4.5, "field_operative": 4.5, "contingency_planner": 4},
}
"""Having it for the rest of the game."""
SET_MADE_WHOLE = 13.0
"""Added for a role with which the hand can cure at once."""
RETRIEVAL = 0.7
"""The Archivist's taking a card back, as a share of what it adds to the best hand."""
SAMPLE = 0.5
"""The Field Operative's three samples, as a share of the two cards that they stand for."""
SUPPLY_TO_RETURN_SAMPLES = 2

STRAIN = {
    "chronic_effect": 1.1,
    "rate_effect": 1.1,
    "slippery_slope": 1.5,
    "highly_contagious": 1.5,
    "government_interference": 1.1,
}
"""How much more a cube of the strain matters under each continuing effect."""

PURPLE_CURE = 13.0
PURPLE_CARD = 1.0
"""Added to the card of a city with a purple cube, which the cure needs."""
LAST_PURPLE = 60.0
"""Shared among the purple cubes, once they alone stand in the way of the win."""

TERRORISTS_CUBE = 3.0
"""Added to a purple cube, since he can place the whole supply within a few turns."""
CAPTURE = 10.0
CAPTURED_CARD = 1.0
"""Added for each card that the Bio-Terrorist would lose."""

SPECIAL_ORDERS = 1.5
BANNED_CARD = 0.9
OUTBREAK = 5.0
"""An infection card that is not turned, and an outbreak that does not happen."""
ERADICATION = 4.0
