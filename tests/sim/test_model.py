"""The compiled model is a second copy of the rules, so it is held to the engine."""

from fourcures_sim.model.to_command import KINDS
from fourcures_sim.tables import MUTATION_NAMES, VIRULENT_NAMES
from tests.support.bounds import under_bounds_checks


def test_the_model_keeps_step_with_the_engine_under_bounds_checks():
    seen = under_bounds_checks("tests.sim.lockstep", 600)
    commands = {*KINDS, "end_actions", "pass", "cure purple", "cure with samples", "drive to color"}
    happenings = {"outbreak_occurred", "infection_prevented", "disease_eradicated", "whole_turn"}
    happenings |= {*VIRULENT_NAMES, *MUTATION_NAMES, "mutation_card_drawn", "disease_revived"}
    happenings |= {"lasting_event_ended", "infection_cards_shown", "sequences_shuffled"}
    happenings |= {"line_closed", "terrorist_spotted", "terrorist_not_found", "purple outbreak"}
    commands |= {"cure with pairs", "treat city", "treat dish", "fly passenger", "test_cure city"}
    commands |= {"reexamined_research cdc", "process line", "process color", "place_sequence line"}
    assert not [name for name in commands | happenings if seen.get(name, 0) < 5], seen
    assert seen["game_won"] and seen["game_lost"]
