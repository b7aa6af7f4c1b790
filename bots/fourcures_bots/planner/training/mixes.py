"""The games that training plays. Hard settings teach the most: an easy game is won anyway."""

from dataclasses import replace

from .matches import Kind

_BASE = Kind(46, seats={2: 3, 3: 3, 4: 4}, epidemics={4: 1, 5: 2, 6: 7})
_BRINK = Kind(24, {2: 1, 3: 1, 4: 1, 5: 1}, {4: 1, 5: 1, 6: 6, 7: 12}, on_the_brink=True)
_CHALLENGE = Kind(3, {2: 3, 3: 3, 4: 3, 5: 1}, {4: 1, 5: 5, 6: 3, 7: 1}, on_the_brink=True)

OPEN_HANDS = (
    _BASE,
    replace(_BASE, share=4, epidemics={4: 2, 5: 2, 6: 1}, event_cards=False),
    _BRINK,
    replace(_CHALLENGE, virulent=True),
    replace(_CHALLENGE, mutation=True),
    replace(_CHALLENGE, share=20, virulent=True, mutation=True),
)
# Before it has a network, the planner wins too seldom at the hard settings to tell weights apart.
FIRST_GAMES = tuple(replace(kind, epidemics={4: 1, 5: 2}) for kind in OPEN_HANDS)
PRIVATE_HANDS = tuple(
    replace(kind, share=share, epidemics={4: 1, 5: 1, 6: 1}, private=True)
    for kind, share in zip(OPEN_HANDS, (85, 2, 8, 1, 1, 3), strict=True)
)
