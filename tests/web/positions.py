"""Positions to sit down at."""

SIX_STATIONS = ["atlanta", "cairo", "lima", "paris", "sydney", "tokyo"]
NEXT_INFECTIONS = ["tokyo", "istanbul", "milan", "chicago", "shanghai"]


def pair(role, hand=(), city="paris", partner=None, **board):
    """Seat 0 is to act. The next player cards bring no epidemic."""
    seats = [
        {"role": role, "city": city, "hand": list(hand)},
        {"role": "researcher", "city": "lagos"} | (partner or {}),
    ]
    return {
        "seats": seats,
        "player_deck": ["santiago", "riyadh", "..."],
        "epidemics_left": 0,
    } | board


CROWDED = {
    "seats": [
        {
            "role": "dispatcher",
            "city": "paris",
            "hand": [
                *("st_petersburg", "san_francisco", "johannesburg", "ho_chi_minh_city"),
                *("government_grant", "resilient_population", "forecast"),
            ],
        },
        {"role": "medic", "city": "hong_kong", "hand": ["beijing", "osaka", "one_quiet_night"]},
        {"role": "quarantine_specialist", "city": "paris", "hand": ["paris", "lagos"]},
        {"role": "contingency_planner", "city": "cairo", "hand": ["delhi"], "stored": "airlift"},
    ],
    "stations": ["atlanta", "paris", "hong_kong", "cairo"],
    "outbreaks": 6,
    "epidemics_drawn": 2,
    "diseases": {"yellow": "cured", "blue": "cured", "red": "cured"},
    "cubes": {
        "essen": {"blue": 3},
        "paris": {"blue": 1},
        "milan": {"blue": 2, "black": 1},
        "istanbul": {"black": 3, "blue": 1},
        "tokyo": {"red": 3},
        "lima": {"yellow": 2},
    },
    "infection_discard": ["essen", "lima", "cairo"],
    "infection_deck": [*NEXT_INFECTIONS, "..."],
    "infection_layer_sizes": [5, 40],
}
