"""The one side that a team can have against it, and what options and results call it."""

ROLE = CHALLENGE = "bio_terrorist"
NAME = "Bio-Terrorist"
FIELD = "terrorist"
"""Of the options, for his bot, and of the standings, for his results."""
WON = "terrorist_won"
"""Only a game with him in it has this field."""
USUAL_BOT = "heuristic"
