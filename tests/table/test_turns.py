from random import Random

import pytest
from hypothesis import given

from fourcures import Game, Refusal, commands
from fourcures_engine.core.pieces import WINDOWS
from fourcures_engine.play.decide import advance
from fourcures_engine.play.viewing import view
from fourcures_engine.wire.options import options_from_json
from fourcures_table import play, seating, turns
from fourcures_table.change import Change
from fourcures_table.undo import undo
from fourcures_table.wire import event_to_json, table_to_json
from tests.support.inside import state_of
from tests.support.playouts import quickly, random_move, random_options, seeds
from tests.support.twins import change_other_secrets, twin_of
from tests.support.variants import VARIANTS, name_of, options_of

MEDIC, SCIENTIST, DISPATCHER = {"role": "medic"}, {"role": "scientist"}, {"role": "dispatcher"}
END, NEVER_LEGAL = {"type": "end_actions"}, commands.Discard("nowhere")


def drive(to, **more):
    return {"type": "drive", "to": to, **more}


THERE_AND_BACK = drive("miami"), drive("atlanta")


def test_a_refusal_names_the_first_command_at_fault(bench):
    with pytest.raises(turns.RefusedAt) as refusal:
        bench(MEDIC, SCIENTIST).turn(0, *THERE_AND_BACK, drive("paris"), drive("lima"))
    assert (refusal.value.code, refusal.value.index) == ("not_adjacent", 2)


def test_a_list_stops_after_the_command_that_turns_up_cards(bench):
    table = bench(MEDIC, SCIENTIST)
    assert table.dry_run(0, *THERE_AND_BACK * 3) == (3, "undo_after_actions")
    assert table.turn(0, *THERE_AND_BACK * 3) == 4
    assert table.view()["turn"] == 2


def test_a_list_stops_for_a_teammate_s_consent_unless_a_preference_gives_it(bench):
    table, way = bench(DISPATCHER, SCIENTIST), [drive("miami", pawn=1), drive("bogota", pawn=1)]
    assert table.dry_run(0, *way) == (1, "undo_after_others")
    table.do(seating.hand_to_bot, 1, "random")
    assert table.dry_run(0, *way) == (1, None)
    table.do(seating.take_back, 1)
    table.do(seating.set_preferences, 1, None, "auto")
    assert table.dry_run(0, *way) == (2, None)


def test_a_dry_run_judges_the_command_that_it_stops_before(bench):
    table = bench(MEDIC, SCIENTIST, position={"actions_left": 1})
    with pytest.raises(Refusal, match="not next to"):
        table.dry_run(0, drive("paris"))


def test_a_dry_run_stops_before_a_pass_that_a_preference_would_complete(bench):
    table = bench(MEDIC | {"hand": ["airlift"]}, SCIENTIST | {"hand": ["forecast"]})
    table.do(seating.set_preferences, 1, "never", None)
    table.move(0, "end_actions")
    assert table.dry_run(0, {"type": "pass"}).applied == 0


@pytest.mark.parametrize(
    ("command", "final"),
    [
        (drive("chicago"), None),
        (drive("miami"), "undo_after_secret"),
        ({"type": "direct_flight", "to": "paris"}, "undo_after_secret"),
        ({"type": "one_quiet_night"}, "undo_not_an_action"),
        (END, "undo_after_actions"),
    ],
)
def test_a_dry_run_tells_what_an_undo_will_say(bench, command, final):
    hand = {"hand": ["paris", "one_quiet_night"]}
    table = bench(MEDIC | hand, SCIENTIST | {"city": "miami", "hand": ["tokyo"]}, hands="private")
    assert table.dry_run(0, command).final == final
    table.turn(0, command)
    assert table.view(0)["why_no_undo"] == final


def test_a_list_is_undone_in_one_and_no_further(bench):
    table = bench(MEDIC, SCIENTIST)
    table.move(0, "drive", to="chicago")
    before = table.table.game
    table.turn(0, drive("montreal"), drive("new_york"))
    assert table.do(undo, 0) == ["action_undone"] * 2
    assert table.table.game == before
    assert len(table.record()["moves"]) == 1


def test_a_list_sets_the_clock_once(bench):
    table = bench(MEDIC, SCIENTIST, move_seconds=30)
    table.now += 5000
    table.turn(0, *THERE_AND_BACK)
    assert [event.type for event in table.events].count("clock_set") == 2
    assert table.table.deadline == table.now + 30_000


def seated(options, rng):
    change = play.create(options_from_json(options), 0)
    for seat in range(len(change.table.seats)):
        seating.sit(change, seat, None)
        windows, consent = rng.choice(["always", "key", "never"]), rng.choice(["ask", "auto"])
        seating.set_preferences(change, seat, windows, consent)
    return change.table


def tempting_list(rng, state, seat):
    """Legal for as long as can be in this game, whose secrets it so asks about."""
    listed = []
    for _ in range(40):
        if state.status != "playing" or len(listed) == 5:
            break
        mover, command = random_move(rng, state)
        listed += [command] * (mover == seat)
        state = advance(state, mover, command).state
    return listed


def what_is_learned(table, seat, listed, way):
    change = Change(table, 0)
    try:
        result = way(change, seat, listed, None)
    except turns.RefusedAt as refusal:
        return refusal.index, refusal.code, refusal.params
    if way is turns.play_turn:
        return "played"
    shown = [*change.events, *turns.foreseen(change, seat, listed[result.applied :])]
    events = [event_to_json(0, event, seat, 0) for event in shown]
    return result, events, table_to_json("id", change.table, seat)


def twin_for(game, seat, rng):
    # An open window has shown who holds an event card.
    known = [card for card in game.rules.event_cards if game.phase in WINDOWS]
    known += [card for card in game.player_deck if card.startswith("mutation_")]
    twin = twin_of(Game._resume(None, game, []), seat, rng, known)
    if twin.view(seat) != view(game, seat):  # An expansion's role sees a card that it may take.
        twin = Game._resume(None, game, [])
    change_other_secrets(twin._state, seat, rng)
    return state_of(twin)


def assert_twins_stay_alike(options, rng, moves=1000):
    table = seated(options, rng)
    while (game := table.live_game) and table.moves < moves:
        seat, command = random_move(rng, game)
        twin = twin_for(game, seat, rng)
        tables = [table._replace(game=each, undoable=()) for each in (game, twin)]
        listed = [*tempting_list(rng, rng.choice([game, twin]), seat), NEVER_LEGAL]
        for way, sent in ((turns.dry_run, listed[:-1]), (turns.play_turn, listed)):
            one, other = (what_is_learned(each, seat, sent, way) for each in tables)
            assert one == other, (game.phase, listed)
        change = Change(table, 0)
        play.play(change, seat, command, None)
        table = change.table


@quickly(25)
@given(seeds)
def test_neither_a_dry_run_nor_a_refused_list_tells_twins_apart(seed):
    rng = Random(seed)
    hands = rng.choice(["private"] * 3 + ["open"])
    assert_twins_stay_alike(random_options(rng) | {"hands": hands}, rng)


@pytest.mark.parametrize("variant", VARIANTS, ids=name_of)
def test_nor_does_either_in_any_variant(variant):
    rng = Random(name_of(variant))
    assert_twins_stay_alike(options_of(variant, rng), rng, moves=20)
