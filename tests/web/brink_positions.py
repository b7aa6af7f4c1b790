"""Positions of On the Brink, and the clicks that make each of its commands."""

from tests.web.positions import pair

BRINK = {"expansions": ["on_the_brink"]}
MUTATION = BRINK | {"challenges": ["mutation"]}
TERRORIST = BRINK | {"challenges": ["bio_terrorist"]}


def hunt(hand, city="essen", **board):
    """Seat 0 acts in Paris; then it is the turn of the Bio-Terrorist, in seat 2."""
    position = pair("medic", stations=["atlanta", "london"], **board)
    position["seats"].append({"role": "bio_terrorist", "city": city, "hand": hand})
    return position


def _cubes(*cubes):
    return [{"city": city, "color": color} for city, color in cubes]


# A step is a command and its clicks: `@` a city on the map, `#` a card in hand, `>` a button on a
# city's card, and otherwise one in the dock.
SCRIPTS = {
    "event_cards": (
        pair(
            "archivist",
            [
                *("remote_treatment", "mobile_hospital", "special_orders", "borrowed_time"),
                *("reexamined_research", "new_assignment", "commercial_travel_ban"),
            ],
            cubes={"milan": {"blue": 2, "black": 2}, "tokyo": {"red": 1}, "lima": {"yellow": 1}},
            player_discard=["paris", "osaka", "delhi"],
        ),
        BRINK,
        [
            ({"type": "retrieve_card"}, "retrieve_card"),
            (
                {"type": "remote_treatment", "cubes": _cubes(("milan", "black"), ("tokyo", "red"))},
                "#remote_treatment @lima cube-0 @tokyo @milan answer-black confirm",
            ),
            ({"type": "mobile_hospital"}, "#mobile_hospital confirm"),
            ({"type": "drive", "to": "milan", "color": "black"}, "@milan >drive answer-black"),
            ({"type": "special_orders", "pawn": 1}, "#special_orders confirm"),
            ({"type": "drive", "to": "khartoum", "pawn": 1}, "@khartoum >pawn-1 >drive"),
            ({"type": "accept"}, "accept"),
            ({"type": "borrowed_time"}, "#borrowed_time confirm"),
            (
                {"type": "reexamined_research", "card": "osaka", "seat": 0},
                "#reexamined_research @osaka @milan confirm",
            ),
            ({"type": "commercial_travel_ban"}, "#commercial_travel_ban confirm"),
            (
                {"type": "new_assignment", "seat": 0, "role": "generalist"},
                "#new_assignment answer-0 answer-generalist confirm",
            ),
        ],
    ),
    "samples": (
        pair(
            "field_operative",
            ["essen", "london", "madrid", "milan", "chicago", "rapid_vaccine_deployment"],
            stations=["paris"],
            cubes={"paris": {"blue": 3}, "essen": {"blue": 1}, "chicago": {"blue": 2}},
        ),
        BRINK,
        [
            ({"type": "take_sample", "color": "blue"}, "take_sample"),
            ({"type": "return_sample", "color": "red"}, "return_sample answer-red confirm"),
            (
                {
                    "type": "cure",
                    "color": "blue",
                    "cards": ["essen", "london", "milan"],
                    "samples": True,
                },
                "cure-blue answer-true #chicago #milan confirm",
            ),
            (
                {"type": "rapid_vaccine_deployment", "cities": ["essen", "paris", "paris"]},
                "rapid_vaccine_deployment @paris @chicago @essen @paris confirm",
            ),
        ],
    ),
    "mutation": (
        pair(
            "epidemiologist",
            ["forecast"],
            partner={"city": "essen", "hand": ["tokyo", "lima"]},
            actions_left=1,
            player_deck=["mutation_spreads", "mutation_threatens", "..."],
            epidemics_left=0,
            infection_deck=["tokyo", "mutation_1", "milan", "cairo", "osaka", "lima", "..."],
        ),
        MUTATION,
        [
            ({"type": "forecast"}, "#forecast confirm"),
            (
                {
                    "type": "arrange",
                    "order": ["mutation_1", "tokyo", "milan", "cairo", "osaka", "lima"],
                },
                "earlier-mutation_1 arrange",
            ),
            ({"type": "drive", "to": "essen"}, "@essen >drive"),
            ({"type": "acquire_card", "card": "lima", "seat": 1}, "acquire_card answer-lima"),
            ({"type": "accept"}, "accept"),
            ({"type": "resolve_mutation", "card": "mutation_threatens"}, "mutation_threatens"),
        ],
    ),
    "purple_cure": (
        pair(
            "scientist",
            ["cairo", "essen", "lima", "osaka", "tokyo"],
            stations=["paris"],
            cubes={"lima": {"purple": 1}},
        ),
        MUTATION,
        [
            (
                {"type": "cure", "color": "purple", "cards": ["cairo", "lima", "osaka", "tokyo"]},
                "cure-purple #essen #tokyo confirm",
            )
        ],
    ),
    "sabotage": (
        hunt(["madrid", "tokyo", "chicago"]),
        TERRORIST,
        [
            ({"type": "end_actions"}, "end_actions confirm"),
            ({"type": "drive", "to": "london"}, "@london >drive"),
            ({"type": "sabotage", "card": "madrid"}, "sabotage #madrid confirm"),
            ({"type": "infect_remotely", "card": "tokyo"}, "#tokyo >infect_remotely confirm"),
            ({"type": "end_actions"}, "end_actions confirm"),
            ({"type": "infect_locally"}, "infect_locally"),
            ({"type": "direct_flight", "to": "chicago"}, "@chicago >direct_flight"),
            ({"type": "wait"}, "wait"),
        ],
    ),
    "capture": (
        hunt([], actions_left=2, infection_deck=["lima", "cairo", "sydney", "..."]),
        TERRORIST,
        [
            ({"type": "drive", "to": "essen"}, "@essen >drive"),
            ({"type": "capture"}, "capture"),
            ({"type": "draw_card"}, "draw_card"),
            ({"type": "escape", "card": "sydney"}, "escape confirm"),
        ],
    ),
}
SCRIPTS["samples"][0]["seats"][0]["samples"] = {"blue": 2, "red": 1}

CROWDED_OPTIONS = BRINK | {"challenges": ["bio_terrorist", "virulent_strain"], "epidemics": 7}
CROWDED = {
    "seats": [
        {
            "role": "field_operative",
            "city": "paris",
            "hand": [
                *("st_petersburg", "johannesburg", "ho_chi_minh_city", "paris"),
                *("rapid_vaccine_deployment", "remote_treatment", "reexamined_research"),
            ],
            "samples": {"blue": 2, "purple": 1},
        },
        {"role": "containment_specialist", "city": "paris", "hand": ["beijing", "new_assignment"]},
        {"role": "troubleshooter", "city": "paris", "hand": ["lagos"]},
        {"role": "archivist", "city": "cairo", "hand": ["delhi"]},
        {"role": "bio_terrorist", "city": "tokyo", "hand": ["miami", "sydney"]},
    ],
    "stations": ["atlanta", "paris", "cairo"],
    "outbreaks": 6,
    "epidemics_drawn": 5,
    "diseases": {"yellow": "cured", "red": "cured"},
    "cubes": {
        "essen": {"blue": 3, "purple": 2},
        "paris": {"blue": 1},
        "istanbul": {"black": 3, "blue": 1, "purple": 1},
        "tokyo": {"red": 3, "purple": 3},
        "lima": {"yellow": 2},
    },
    "virulent": {
        "strain": "blue",
        "drawn": [
            *("government_interference", "complex_molecular_structure", "unacceptable_loss"),
            *("rate_effect", "slippery_slope"),
        ],
    },
    "mobile_hospital": True,
    "special_orders": 1,
    "lasting_events": [{"card": "commercial_travel_ban", "seat": 2}],
    "player_deck": ["santiago", "riyadh", "..."],
    "epidemics_left": 0,
    "infection_discard": ["essen", "lima", "cairo"],
}
