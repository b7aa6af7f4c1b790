"""What the Lab, Worldwide Panic and the Bio-Terrorist add to the score."""

from fourcures_sim.model.heaps import cubes_of
from fourcures_sim.model.lab import finished_colors
from fourcures_sim.model.queries import distances, lacking
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import greatest, highest, load, only, store
from fourcures_sim.tables import ALL_COLORS, CITIES, DISHES, LINES, PURPLE

from ..purple_cure import purple_lacking
from ..research import TESTED, UNCHARACTERIZED, Survey, actions_at_hand, survey_lab
from .scorer import Scorer
from .standing import Standing

_QUICK_LINE = 8  # actions
_MOST_STOCK = 4  # cubes of a color without a line that are worth having in the dishes


@compiled
def assess_purple(scorer: Scorer, state: State, standing: Standing) -> float:
    weights, him = scorer.weights, state.terrorist
    risk = only(load(scorer.risk, 0, CITIES) + weights.purple_risk, state.cubes[PURPLE, 0])
    risk += only(load(scorer.risk, 1, CITIES), state.cubes[PURPLE, 1])
    risk += only(load(scorer.risk, 2, CITIES) * weights.purple_full, state.cubes[PURPLE, 2])
    store(standing.risk, 0, load(standing.risk, 0, CITIES) + risk)
    shortage, fewest = max(0, 9 - state.supply[PURPLE]), 5
    points = -weights.purple_shortage * shortage * shortage
    if him.plays:
        caught = count(him.ambushed) / count(him.suspects) / 2 if him.suspects else 1.0
        points += weights.capture * (caught + 8 * has(state.eradicated, PURPLE))
    for hand in range(0 if state.has_lab or has(state.cured, PURPLE) else state.hands):
        missing = purple_lacking(state, hand)
        standing.sets |= (missing == 0) << hand
        fewest = min(fewest, missing)
    return points + (weights.purple_hand * weights.best_hand[fewest] if fewest < 5 else 0.0)


@compiled
def assess_lab(scorer: Scorer, state: State, standing: Standing) -> float:
    weights, survey, lab = scorer.weights, scorer.survey, state.lab
    survey_lab(survey, state)
    standing.lab_work = standing.sources = standing.sets = 0
    best = both = 0.0
    lineless = ALL_COLORS & ~state.cured
    for number in range(LINES):
        project = survey.projects[number]
        if project.color == NOBODY:
            continue
        recipe, color = project.recipe, project.color
        worth = weights.line - weights.per_step * recipe.steps - weights.per_sample * recipe.samples
        worth -= weights.per_line_card * (TESTED - project.stage)
        worth = max(0.0, worth - weights.per_card_short * project.cards)
        best, both = max(best, worth), both + worth
        lineless &= ~(1 << color)
        standing.lab_work += actions_at_hand(state, project, state.active)
        for wanted in members(recipe.wanted):
            standing.sources |= state.cubes[wanted, 0]
        for seat in range(state.seats if has(finished_colors(state), color) else 0):
            missing = (
                purple_lacking(state, seat) if color == PURPLE else lacking(state, seat, color)
            )
            standing.sets |= (missing == 0) << seat
    points = best + weights.second_line * (both - best)
    for color in members(lineless):
        cubes = 0
        for dish in range(DISHES):
            cubes += cubes_of(lab.dishes[dish], color)
        points += weights.stock * min(cubes, _MOST_STOCK)
    return points + (weights.sequence_due * _room_for_better(state, survey) if lab.to_show else 0)


@compiled
def _room_for_better(state: State, survey: Survey) -> int:
    """About the actions that the best of sequence cards would save."""
    most = 0
    for number in range(LINES):
        project = survey.projects[number]
        if project.color != NOBODY:
            most = max(most, (project.actions - _QUICK_LINE) * (project.stage == UNCHARACTERIZED))
        elif state.lab.lines[number].card != NOBODY or count(state.stations) > 1:
            most = max(most, _QUICK_LINE)
    return most


@compiled
def lab_promise(scorer: Scorer, state: State, standing: Standing) -> float:
    weights, here, actions = scorer.weights, state.city[state.active], state.actions_left
    steps = 0 if state.lab.bonus else state.to_station[here]
    at_work = min(standing.lab_work, max(0, actions + state.lab.bonus - steps))
    spare = highest(only(greatest(distances(state, here) * -1.0 + actions, 0.0), standing.sources))
    return max(weights.lab_in_reach * at_work, weights.sample_in_reach * min(spare, 2.0))
