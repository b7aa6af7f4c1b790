"""Everything one search works with, allocated once: its weights, its budget and its scratch."""

import numpy as np

from fourcures_sim.model.moves import Moves
from fourcures_sim.model.state import State
from fourcures_sim.native.records import Record, Row, array

from ..value.beliefs import Beliefs
from ..value.inputs import Inputs
from ..value.network import WIDE, Activity, Network
from ..value.score import Scorer
from .shortlist import MAX_LISTED, Shortlist
from .wishes import Wishes

# What a plan spends. Each has its own quota, or cheap moves would crowd out the rest.
# A power is an event card that pays only in the actions that follow it.
NOTHING, A_CARD, AN_EVENT_CARD, A_POWER = range(4)
SPENDINGS = 4
MAX_NODES = 10 * MAX_LISTED
MAX_PLANS = 16
MAX_PLAN_LENGTH = 26
SEEN_SLOTS = 1 << 13
MEMO_SLOTS = 1 << 14


class Breadth(Record):
    """How hard one decision is searched. Budgets are counts, so results do not depend on speed."""

    beam: Row[int] = array(int, SPENDINGS)  # nodes kept after each action
    judged: Row[int] = array(int, SPENDINGS)  # ends of the turn shown to the network
    plans: int  # how many of the best to return
    guesses: int  # of private hands, or of the cards that Forecast would show


class Lookahead(Record):
    """How the best plans are compared by playing on."""

    breadth: Breadth  # in the turns played on
    turns: int
    samples: int  # at most, for each plan in each round; 0 trusts the network alone
    prior: float  # how many samples a plan's own value counts for
    margin: float  # plans more log-odds than this behind the best are not worth a look


class Node(Record):
    state: State
    parent: int
    move: int
    spent: int


class Plan(Record):
    state: State  # where it leads
    odds: float  # the network's log-odds
    chance: float  # of winning, after any lookahead
    favor: float  # log-odds added for the wishes that it grants
    length: int
    moves: Row[int] = array(int, MAX_PLAN_LENGTH)


class Evaluator(Record):
    """What values a position. Training starts from the score and hands over to the network."""

    network: Network
    game_sum: Row[float] = array(np.float32, WIDE)
    activity: Activity
    inputs: Inputs
    beliefs: Beliefs
    scorer: Scorer
    score_share: float
    use_network: int
    one_view: int  # the network judges what one seat sees, and needs no guess at other hands
    prepared: int  # see `evaluation.setting_of`
    guess: State


class Beam(Record):
    nodes: Row[Node] = array(Node, MAX_NODES)
    length: int
    survivors: Row[Shortlist] = array(Shortlist, SPENDINGS)
    finalists: Row[Shortlist] = array(Shortlist, SPENDINGS)
    moves: Moves
    child: State
    seen: Row[int] = array(int, SEEN_SLOTS)
    searches: int  # salts `seen`, which then never needs clearing
    wishes: Wishes


class Plans(Record):
    length: int
    items: Row[Plan] = array(Plan, MAX_PLANS)


class Appraisal(Record):
    """A question about one move, in place of a choice among all."""

    move: int
    samples: int  # 0 asks no such question
    after: State


class Workspace(Record):
    evaluator: Evaluator
    critic: Evaluator  # beside an evaluator of one view: judges a game whose hands are all dealt
    beam: Beam
    ranking: Shortlist
    breadth: Breadth
    lookahead: Lookahead
    plans: Plans
    later_plans: Plans
    future: State
    seen: State  # the future, as the seat that decides in it sees it
    appraisal: Appraisal
    whole_turn: int  # the plan will be played to its end, so no choice can wait
    memo_key: Row[int] = array(int, MEMO_SLOTS)
    memo_chance: Row[float] = array(float, MEMO_SLOTS)
