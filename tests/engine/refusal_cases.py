"""For each refusal of the expansions: options, then commands of which the last is refused."""

from fourcures import commands as c

BLUE = ["chicago", "essen", "london", "madrid", "milan"]
BOTH = ["on_the_brink", "in_the_lab"]


def game(role="medic", hand=(), *challenges, city="atlanta", others=None, **position):
    others = [{"role": "scientist"}] if others is None else others
    seats = [{"role": role, "city": city, "hand": hand}, *others]
    return {
        "expansions": BOTH,
        "challenges": challenges,
        "mode": "standard" if others else "solo",
        "position": {
            "seats": seats,
            "player_deck": ["tokyo", "sydney", "..."],
            "epidemics_left": 0,
            **position,
        },
    }


def lab(hand=(), line=None, dishes=None, **position):
    bench = {"lines": [{"sequence": "small_blue", **(line or {})}, None], "dishes": dishes or {}}
    return game("medic", hand, "lab", lab=bench, **position)


def strain(card, **position):
    virulent = {"strain": "blue", "drawn": [card]}
    return game(
        "researcher", (), "virulent_strain", virulent=virulent, epidemics_drawn=1, **position
    )


def hunt(city, hand=(), **position):
    """The players have had a turn, and it is the Bio-Terrorist's."""
    others = [
        {"role": "quarantine_specialist"},
        {"role": "bio_terrorist", "city": city, "hand": hand},
    ]
    return game("medic", (), "bio_terrorist", others=others, **position)


SICK = {"atlanta": {"blue": 1}}
CHARACTERIZED = {"color": "blue", "characterized_by": "paris"}
SAMPLE = {"sample_a": {"blue": 1}}
HIS_TURN = c.EndActions()
FAR = [{"role": "scientist", "city": "tokyo"}]

CASES = {
    "used_this_turn": (
        game("epidemiologist", others=[{"role": "scientist", "hand": ["lima", "paris"]}])
        | {"consent": "auto"},
        *(c.AcquireCard("lima", 1), c.AcquireCard("paris", 1)),
    ),
    "no_actions_left": (
        game(
            "epidemiologist",
            others=[{"role": "scientist", "city": "miami", "hand": ["lima"]}],
            actions_left=1,
        ),
        *(c.Drive("miami"), c.Drive("atlanta")),
    ),
    "not_in_this_step": (
        game(hand=["rapid_vaccine_deployment"]),
        c.RapidVaccineDeployment(["lima"]),
    ),
    "barred": (game("medic", ["new_assignment"], "lab"), c.NewAssignment(0, "field_operative")),
    "not_a_teammate": (hunt("lima"), c.GiveCard("atlanta", 2)),
    "field_needed": (lab(dishes=SAMPLE), c.Process("sample_a", "centrifuge")),
    "field_not_allowed": (game(cubes=SICK), c.Treat("blue", dish="sample_a")),
    "treat_elsewhere": (game(cubes={"miami": {"blue": 1}}), c.Treat("blue", "miami")),
    "needs_infected_cities": (game("medic", BLUE, "mutation"), c.Cure("purple", BLUE)),
    "wrong_city_card_count": (game("medic", BLUE, "mutation"), c.Cure("purple", BLUE[:4])),
    "rival_is_silent": (hunt("lima"), (2, c.ShowHand())),
    "out_of_reach": (game("field_director", cubes={"lima": {"red": 1}}), c.Treat("red", "lima")),
    "not_in_your_region": (game("local_liaison", BLUE, others=FAR), c.SendCard("essen", 1)),
    "pilot_only_flies": (game("pilot"), c.Drive("miami")),
    "pairs_do_not_add_up": (game("virologist", BLUE), c.Cure("blue", BLUE[:4])),
    "treating_takes_two": (
        strain("resistant_to_treatment", cubes=SICK, actions_left=1),
        c.Treat("blue"),
    ),
    "held_by_government": (strain("government_interference", cubes=SICK), c.Drive("miami")),
    "not_in_the_full_hand": (
        game(hand=[*BLUE, "lima", "paris"], others=[]),
        *(c.EndActions(), c.Discard("cairo")),
    ),
    "line_is_closed": (lab(BLUE), c.Characterize(1, "blue", "essen")),
    "line_has_a_color": (lab(BLUE, CHARACTERIZED), c.Characterize(0, "blue", "essen")),
    "sequence_forbids": (lab(["osaka"]), c.Characterize(0, "red", "osaka")),
    "no_such_route": (lab(dishes=SAMPLE), c.Process("sample_a", "growth")),
    "dish_is_empty": (lab(), c.Process("sample_a", "separator")),
    "not_in_dish": (lab(dishes=SAMPLE), c.Process("sample_a", "centrifuge", "red")),
    "line_needs_a_color": (lab(BLUE), c.TestCure(0, "essen")),
    "line_is_tested": (
        lab(BLUE, CHARACTERIZED | {"cubes": {"blue": 1}, "tested_by": "montreal"}),
        c.TestCure(0, "essen"),
    ),
    "line_needs_a_cube": (lab(BLUE, CHARACTERIZED), c.TestCure(0, "essen")),
    "line_needs_a_station": (lab(), c.Sequence(), c.PlaceSequence(1)),
    "not_a_sample_dish": (lab(cubes=SICK), c.Treat("blue", dish="growth")),
    "research_unfinished": (lab(BLUE), c.Cure("blue", BLUE[:3])),
    "cdc_cannot_cure": (
        lab(others=[], cdc={"hand": BLUE}),
        c.EndActions(),
        c.Cure("blue", BLUE[:3]),
    ),
    "deck_is_empty": (
        game("medic", (), "lab", lab={"lines": [None, None], "deck": []}),
        c.Sequence(),
    ),
    "not_a_discarded_city": (game("archivist"), c.RetrieveCard()),
    "too_few_samples": (game("field_operative"), c.ReturnSample("blue")),
    "name_a_color": (
        game(mobile_hospital=True, cubes={"miami": {"blue": 1, "red": 1}}),
        c.Drive("miami"),
    ),
    "already_in_force": (game(hand=["mobile_hospital"], mobile_hospital=True), c.MobileHospital()),
    "name_another_pawn": (game(hand=["special_orders"]), c.SpecialOrders(0)),
    "role_not_free": (game(hand=["new_assignment"]), c.NewAssignment(0, "scientist")),
    "name_two_cubes": (
        game(hand=["remote_treatment"], cubes={"lima": {"red": 2}}),
        c.RemoteTreatment([c.Cube("lima", "red")]),
    ),
    "too_few_cubes": (
        game(hand=["remote_treatment"], cubes={"lima": {"red": 1, "blue": 1}}),
        c.RemoteTreatment([c.Cube("lima", "red")] * 2),
    ),
    "vaccine_cities": (
        game(
            hand=[*BLUE, "rapid_vaccine_deployment"],
            cubes={"lima": {"blue": 1}, "paris": {"blue": 1}},
        ),
        *(c.Cure("blue", BLUE), c.RapidVaccineDeployment(["lima", "paris"])),
    ),
    "not_a_pending_mutation": (
        game(
            "medic",
            (),
            "mutation",
            player_deck=["mutation_spreads", "mutation_threatens", "..."],
            epidemics_left=0,
        ),
        *(c.EndActions(), c.ResolveMutation("mutation_intensifies")),
    ),
    "you_are_captured": (
        hunt("atlanta", terrorist={"captured_by": 0}),
        HIS_TURN,
        (2, c.Drive("miami")),
    ),
    "you_are_spotted": (hunt("atlanta"), HIS_TURN, (2, c.InfectLocally())),
    "only_drive_or_wait": (hunt("lima"), HIS_TURN, *[(2, c.DrawCard())] * 3),
    "city_is_protected": (hunt("miami"), HIS_TURN, (2, c.InfectLocally())),
    "not_captured": (hunt("lima", ["cairo"]), HIS_TURN, (2, c.Escape("cairo"))),
    "nobody_to_capture": (hunt("lima"), c.Capture()),
}
