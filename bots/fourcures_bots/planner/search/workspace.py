"""Everything one search works with, allocated once: its weights, its budget and its scratch."""

import numpy as np

from fourcures_sim.model.moves import Moves
from fourcures_sim.model.state import State
from fourcures_sim.native.records import Grid, Record, Row, array
from fourcures_sim.tables import COLORS, MAX_SEATS

from ..value.beliefs import Beliefs
from ..value.inputs import Inputs
from ..value.network import WIDE, Activity, Network
from ..value.score.scorer import Scorer
from ..value.score.standing import Standing
from .shortlist import Shortlist
from .wishes import Wishes
from .works import Works

# What a plan spends. Each has its own quota, or cheap moves would crowd out the rest.
# A power is an event card that pays only in the actions that follow it.
NOTHING, A_CARD, AN_EVENT_CARD, A_POWER = range(4)
SPENDINGS = 4
MAX_NODES = 2400
MAX_PLANS = 60
MAX_PLAN_LENGTH = 26
SEEN_SLOTS = 1 << 14
MEMO_SLOTS = 1 << 14
MAX_FUTURES = 160


class Breadth(Record):
    """How hard one decision is searched. Budgets are counts, so results do not depend on speed."""

    beam: Row[int] = array(int, SPENDINGS)  # nodes kept after each action
    works: Row[int] = array(int, SPENDINGS)  # of which the network sees one end each
    more_ends: int  # that it then sees of those that it likes
    plans: int  # how many of the best to return
    guesses: int  # of private hands, or of the cards that Forecast would show


class Lookahead(Record):
    """How the best plans are compared by playing on."""

    breadth: Breadth  # in the turns played on
    turns: int
    most_futures: int  # for one plan
    price: float  # the chance of winning that one more of them must be expected to gain
    prior: float  # how many futures a plan's own value counts for
    margin: float  # plans more log-odds than this behind the best, in mid-game, get no look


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


class Future(Record):
    key: int
    soon: float  # the chance of winning after the next turn
    later: float  # and after the last that was played


class Runner(Record):
    """A plan in the race."""

    soon: float  # in sum: what the next turns added to the network's opinion
    later: float  # and what later ones added to that
    merit: float  # its chance, with its favor
    spread: float  # of its difference from the leader in one future
    hope: float
    surprises: Row[float] = array(float, MAX_FUTURES)


class Race(Record):
    field: int  # the plans still in it, as bits
    leader: int
    futures: int  # that each has met
    full_futures: int  # those of more than one turn
    usual: float  # the surprise to expect before any is seen
    runners: Row[Runner] = array(Runner, MAX_PLANS)


class Evaluator(Record):
    """What values a position."""

    network: Network
    game_sum: Row[float] = array(np.float32, WIDE)
    activity: Activity
    inputs: Inputs
    beliefs: Beliefs
    scorer: Scorer
    standing: Standing
    one_view: int  # the network judges what one seat sees, and needs no guess at other hands
    guidance: float  # log-odds a point: the score leads a network that is new to its family
    prepared: int  # see `evaluation.setting_of`
    guess: State


class Beam(Record):
    nodes: Row[Node] = array(Node, MAX_NODES)
    length: int
    survivors: Row[Shortlist] = array(Shortlist, SPENDINGS)
    moves: Moves
    child: State
    seen: Row[int] = array(int, SEEN_SLOTS)
    seen_mask: int
    works: Works
    searches: int  # salts `seen`, which then never needs clearing
    wishes: Wishes


class Plans(Record):
    length: int
    items: Row[Plan] = array(Plan, MAX_PLANS)


class Query(Record):
    """What Python asks beyond the best plan, and learns besides."""

    whole_turn: int  # the plan will be played to its end, so no choice can wait
    starts_turn: int  # it is for the next seat's turn, with no card drawn before it
    move: int  # the only one to start with, if there are `samples`
    samples: int  # futures by which to appraise that move
    weighed: int  # plans of the last search, as bits, to appraise in place of a move
    after: State
    prices: Grid[int] = array(int, MAX_SEATS, COLORS)  # the cards that a cure takes


class Workspace(Record):
    evaluator: Evaluator
    critic: Evaluator  # beside an evaluator of one view: judges a game whose hands are all dealt
    beam: Beam
    judged: Shortlist  # works, each under `node`, with the ends seen so far under `move`
    ranking: Shortlist
    breadth: Breadth
    lookahead: Lookahead
    plans: Plans
    later_plans: Plans
    race: Race
    future: State
    seen: State  # the future, as the seat that decides in it sees it
    query: Query
    memo_salt: int  # tells apart the weights and efforts that have used the memo
    memo: Row[Future] = array(Future, MEMO_SLOTS)
