"""A person who signals at random beside two bots, and an audit of what the bots then say.

The audit reads only what the table showed, and asks the engine what was within reach.
"""

from collections import Counter
from random import Random

from fourcures_bots.bot import without_says
from fourcures_bots.running.loading import load_bot
from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLORS, LINKS, city_cards
from fourcures_engine.core.events import MoveMade
from fourcures_engine.play.decide import advance
from fourcures_engine.play.evolve import evolve
from fourcures_engine.play.legal import legal
from fourcures_engine.play.viewing import view
from fourcures_table.events import TableEvent
from fourcures_table.wire import shown
from fourcures_workers.seats import look_at
from tests.support.stores import create

PERSON = 0
_JOURNEYS = ("drive", "shuttle", "fly", "go", "airlift_self")
_WAYS = (cmd.Travel, cmd.Dispatch, cmd.OperationsFlight, cmd.BuildStation)


def played(service, bot, seed, **options):
    """All events of one hosted game. The person plays as `heuristic` would, but often declines."""
    rng, own_mind = Random(seed), load_bot("heuristic")
    seats = [{}, {"bot": "heuristic"}, {"bot": "heuristic"}]
    game, tokens = create(service, seats=seats, seed=seed, **options)
    while state := service.tables.load(game).live_game:
        if PERSON not in state.waiting_for:
            look_at(service, {"heuristic": bot}, game)
            continue
        while rng.random() < 0.25:
            service.play.command(game, tokens[PERSON], _signal(rng, state))
        seen = without_says(view(service.tables.load(game).game, PERSON))
        declines = seen.phase == "consent" and rng.random() < 0.25
        move = cmd.Decline() if declines else own_mind.choose(seen, rng)
        service.play.command(game, tokens[PERSON], move)
    return [entry.event for entry in service.tables.entries(game)]


def _signal(rng, state):
    bot = rng.choice([1, 2])
    near = state.pawns[bot]
    for _ in range(rng.randrange(5)):
        near = rng.choice(LINKS[near])
    held = rng.choice(city_cards(state.hands[bot]) or [near])
    uncured = [color for color in state.uncured() if color in COLORS]
    return rng.choice(
        [
            cmd.Say("meet", teammate=bot, city=rng.choice([near, held, rng.choice(CITIES)])),
            cmd.Say("meet", teammate=bot, city=held, card=held),
            cmd.Say("treat", teammate=bot, city=rng.choice([*state.cubes, near])),
            cmd.Say("collecting", color=rng.choice(uncured)) if uncured else cmd.Say("never_mind"),
        ]
    )


def audit(events):
    """Counts of what was promised, and, under `broken: ...`, of what was not kept."""
    counts, state, turns = Counter(), None, [[]]
    for event in events:
        if event.type == "turn_started":
            turns.append([])
        # That a turn ended short is told after all that its last move brought about.
        if _ends_short(event) and event.seat != state.active:
            turns[-2].append((turns[-2][-1][0], shown(event, None), event))
        else:
            turns[-1].append((state, shown(event, None), event))
        if not isinstance(event, TableEvent):
            before, state = state, evolve(state, event)
            if event.type == "turn_started":
                counts["signals lapsed"] += len(set(before.signals) - set(state.signals))
        counts["lapses told"] += event.type == "signal_lapsed"
    for turn in turns[1:-1]:
        if turn[-1][0].active != PERSON:
            _audit_turn(turn, counts)
    counts["broken: a lapse untold"] = counts["signals lapsed"] - counts["lapses told"]
    return counts


def broken(counts):
    return {name: count for name, count in counts.items() if name.startswith("broken") and count}


def _audit_turn(turn, counts):
    me = turn[-1][0].active
    acting = [step for step in turn if step[0] and step[0].active == me]
    end = next((n for n, (_, e, _) in enumerate(acting) if e["type"] == "cards_drawn"), len(acting))
    spoken = [
        (n, list(_phrases(e["message"])))
        for n, (_, e, raw) in enumerate(acting)
        if e["type"] == "reason_given" and e["seat"] == me and (n < end or _ends_short(raw))
    ]
    acting = acting[:end]
    changes = [n for n, phrases in spoken if phrases[0][0].startswith("changed")]
    counts["turns"] += 1
    counts["turns with a change of plan, told"] += bool(changes)
    for start, phrases in spoken:
        if start < end and not any(change > start for change in changes):
            for key, params in phrases:
                kept = _is_true(key, params, me, acting[start][0], _own(acting[start:], me))
                counts["statements"] += kept is not None
                counts[f"broken: {key}"] += kept is False
    moves = [s for s, e, raw in acting if isinstance(raw, MoveMade) and raw.seat == me]
    named = {params.get("city") or params.get("card") for _, said in spoken for _, params in said}
    for signal in {s for state in moves if state.phase == "actions" for s in state.signals}:
        if (signal.seat, signal.teammate) == (PERSON, me):
            last = acting[-1][0]
            there = signal.kind == "meet" and last.pawns[me] == signal.city
            granted = there or signal not in turn[end][0].signals
            answered = (
                bool({signal.city, signal.card} - {None})
                and {signal.city, signal.card or signal.city} & named
            )
            counts[
                "signals granted"
                if granted
                else "signals answered"
                if answered
                else "broken: no answer"
            ] += 1


def _ends_short(event):
    return event.type == "reason_given" and "no_more_moves" in event.message


def _own(steps, me):
    """The events, less those of a teammate's event card."""
    own, is_mine = [], True
    for _, event, raw in steps:
        if isinstance(raw, MoveMade):
            is_mine = raw.seat == me or raw.command.type in ("accept", "pass", "discard")
        own += [event] * is_mine
    return own


def _phrases(message):
    """Each key within a reason, with its parameters."""
    if isinstance(message, dict):
        yield message["key"].partition(".")[2], message["params"]
        message = list(message["params"].values())
    for item in message if isinstance(message, list) else ():
        yield from _phrases(item)


def _is_true(key, params, me, state, later):
    """None for a phrase that states nothing of its own."""

    def happens(kind, **fields):
        return any(e["type"] == kind and fields.items() <= e.items() for e in later)

    city, card = params.get("city"), params.get("card")
    stops = [
        state.pawns[me],
        *(e["to"] for e in later if e["type"] == "pawn_moved" and e["pawn"] == me),
    ]
    treats = happens("cubes_removed", city=city) or happens("cubes_taken", city=city)
    if happens("game_won") or happens("game_lost"):
        return None
    match key:
        case _ if key in _JOURNEYS or key == "meet_granted":
            return city in stops
        case "move" | "airlift":
            return happens("pawn_moved", to=city)
        case "treat" | "treat_there":
            return happens("cubes_removed", color=params["color"])
        case "cure":
            return happens("cure_discovered", color=params["color"])
        case "build" | "build_there" | "grant":
            return happens("station_built")
        case "give" | "take":
            return happens("card_handed_over", card=card)
        case "play":
            return happens("event_played", card=card)
        case "meet_too_far":
            return city not in _within_reach(state, me, state.actions_left)
        case "treat_too_far":
            return city not in _within_reach(state, me, state.actions_left - 1) and not treats
        case "meet_too_costly" | "meet_takes_card":
            return stops[-1] != city
        case "treat_too_costly":
            return not treats
        case "nothing_to_treat":
            return city not in state.cubes
    return None


def _within_reach(state, me, actions):
    """By trying every move."""
    reached, states = {state.pawns[me]} if actions >= 0 else set(), [state]
    for left in range(actions, 0, -1):
        following = {}
        for now in states:
            for command in legal(now, me) if now.phase == "actions" else ():
                if isinstance(command, _WAYS) and getattr(command, "pawn", None) in (None, me):
                    reached.add(getattr(command, "to", now.pawns[me]))
                    if left > 1 and len(reached) < len(CITIES):
                        after = advance(now, me, command).state
                        following[after.pawns[me], after.hands[me], after.stations] = after
        states = following.values()
    return reached
