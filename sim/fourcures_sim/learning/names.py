"""What version 1 of the arrays can name, in its order.

Trained policies depend on every place here, so the lists are written out and not read from the
engine: new content needs a new version. The compiled model numbers its part of each list alike.
"""

from collections.abc import Iterable

from fourcures_engine.core.board import BOARD

VERSION = 1


class Names(dict[str, int]):
    """Each name's place."""

    def __init__(self, *groups: str | Iterable[str]) -> None:
        names = [n for group in groups for n in (group.split() if type(group) is str else group)]
        super().__init__({name: place for place, name in enumerate(names)})

    def __missing__(self, name: str) -> int:
        raise ValueError(f"version {VERSION} of the arrays has no place for {name!r}")


SEATS = 5
CITIES = Names(sorted(BOARD.cities))
COLORS = Names("blue yellow black red purple")
EVENT_CARDS = Names(
    "airlift forecast government_grant one_quiet_night resilient_population",
    "borrowed_time commercial_travel_ban mobile_hospital new_assignment",
    "rapid_vaccine_deployment reexamined_research remote_treatment special_orders",
    "improved_sanitation infection_zone_ban sequencing_breakthrough",
)
CARDS = Names(CITIES, EVENT_CARDS)
MUTATION_CARDS = Names("mutation_1 mutation_2")
MUTATION_EVENTS = Names("mutation_intensifies mutation_spreads mutation_threatens")
INFECTION_CARDS = Names(CITIES, MUTATION_CARDS)
ROLES = Names(
    "contingency_planner dispatcher medic operations_expert quarantine_specialist researcher",
    "scientist archivist containment_specialist epidemiologist field_operative generalist",
    "troubleshooter bio_terrorist field_director local_liaison pilot virologist",
)
STEPS = Names(
    "actions before_draw before_intensify between_epidemics before_infection after_cure",
    "mutation_order hideout terrorist cdc",
)
PHASES = Names(STEPS, "discard forecast consent lab_bonus sequence close_line")
RULE_SETS = Names(
    "on_the_brink virulent_strain mutation bio_terrorist in_the_lab worldwide_panic lab solo"
)
POWERS = Names(
    "operations_flight retrieve_card acquire_card take_sample infect_locally infect_remotely",
    "sabotage move_teammate send_card characterize process test_cure sequence",
)
LASTING_EVENTS = Names(
    "commercial_travel_ban improved_sanitation infection_zone_ban sequencing_breakthrough"
)
VIRULENT_CARDS = Names(
    "chronic_effect complex_molecular_structure government_interference hidden_pocket",
    "rate_effect slippery_slope unacceptable_loss uncounted_populations",
    "highly_contagious resistant_to_treatment",
)
TERRORIST_STATES = Names("hidden spotted captured out")
DISHES = Names("sample_a sample_b centrifuge separator growth")
SPOTS = Names("blue yellow black red gray")
SEQUENCE_CARDS = Names(
    "small_blue small_yellow small_black small_red",
    "blue_black yellow_blue black_yellow black_red red_blue red_yellow",
    "large_blue large_yellow large_black large_red",
)
