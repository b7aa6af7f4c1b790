import sys
from dataclasses import replace
from random import Random

import pytest

from fourcures import Bot, Game, commands
from fourcures_bots.errors import BotFault
from fourcures_bots.heuristic import Heuristic
from fourcures_bots.running.decision import ask, ask_or_play_safe, safe_move
from fourcures_table.answers import Answer


class Answering(Bot):
    def __init__(self, answer):
        self.answer = answer

    def choose(self, view, rng):
        return self.answer(rng) if callable(self.answer) else self.answer


def game_with(*hand):
    seats = [{"role": "medic", "hand": list(hand)}, {"role": "scientist"}]
    return Game(seed="1", position={"seats": seats})


def fault_of(answer):
    with pytest.raises(BotFault) as caught:
        ask(Answering(answer), game_with().view(0), 1)
    return caught.value


@pytest.mark.parametrize(
    "answer",
    [
        commands.Drive("miami"),
        commands.Drive("miami", pawn=0),
        {"type": "drive", "to": "miami"},
        {"type": "drive", "to": "miami", "pawn": None},
    ],
)
def test_a_command_may_be_typed_or_json_with_or_without_defaults(answer):
    assert ask(Answering(answer), game_with().view(0), 1).commands[0] == commands.Drive("miami")


def test_pass_until_and_another_order_are_allowed_though_unlisted():
    game = game_with("forecast")
    game.play(0, commands.EndActions())
    assert (
        ask(Answering(commands.Pass("turn_end")), game.view(0), 1).commands[0].until == "turn_end"
    )
    game.play(0, commands.Forecast(holder=0))
    backwards = commands.Arrange(game.view(0).forecast[::-1])
    assert ask(Answering(backwards), game.view(0), 1).commands[0] == backwards
    with pytest.raises(BotFault, match="must name each forecast card once"):
        ask(Answering(commands.Arrange(backwards.order[:1] * 6)), game.view(0), 1)


def test_the_rng_comes_from_the_seed():
    draws = []
    ask(
        Answering(lambda rng: draws.append(rng.random()) or commands.EndActions()),
        game_with().view(0),
        7,
    )
    assert draws == [Random(7).random()]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (commands.Drive("paris"), "paris is not next to atlanta; you can drive to chicago"),
        (commands.Drive(["miami"]), "illegal drive"),
        (commands.Pass("turn_end"), "you cannot send pass during your actions"),
        (commands.ShowHand(), "show_hand"),
        (commands.Command(), "illegal Command"),
        ({"type": "drvie"}, "did you mean drive?"),
        (None, "answered null, which is not a command"),
        ("drive", "answered 'drive', which is not a command"),
    ],
)
def test_an_illegal_answer_is_a_fault_that_says_why(answer, reason):
    fault = fault_of(answer)
    assert (fault.kind, fault.seat) == ("illegal", 0)
    assert reason in fault.reason


def test_an_exception_is_a_fault_with_the_bots_own_traceback():
    fault = fault_of(lambda rng: {}["paris"])
    assert (fault.kind, fault.reason) == ("raised", "raised KeyError: 'paris'")
    assert '{}["paris"]' in fault.details
    assert "fourcures_bots" not in fault.details


def test_sys_exit_is_a_fault():
    fault = fault_of(lambda rng: sys.exit(3))
    assert (fault.kind, fault.reason) == ("exited", "called sys.exit(3)")


def test_a_faults_text_is_bounded_and_can_be_encoded():
    def shout(rng):
        raise RuntimeError("\ud800" + "x" * 10**6)

    fault = fault_of(shout)
    assert len(f"{fault.reason}{fault.details}".encode()) < 10_000


def test_ctrl_c_is_not_the_bots_fault():
    def interrupt(rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ask_or_play_safe(Answering(interrupt), game_with().view(0), 1)


def test_a_fault_is_logged_and_a_safe_move_given(caplog):
    move = ask_or_play_safe(Answering(lambda rng: 1 / 0), game_with().view(0), 1)
    assert move.commands == (commands.EndActions(),)
    assert "seat 0 raised ZeroDivisionError" in caplog.text


def test_the_safe_move_is_legal_in_every_phase():
    rng, phases = Random(1), set()
    for seed in range(25):
        game = Game(seed=seed, seats=2 + seed % 3)
        while game.waiting_for:
            view = game.view(game.waiting_for[0])
            assert safe_move(view) in view.legal
            phases.add(view.phase)
            kind = rng.choice(sorted({command.type for command in view.legal}))
            move = rng.choice([command for command in view.legal if command.type == kind])
            game.play(view.you, move if rng.random() < 0.3 else safe_move(view))
    assert phases >= {"actions", "discard", "consent", "forecast", "before_infection"}


def test_the_safe_move_discards_an_event_card_from_a_hand_of_nothing_else():
    seats = [{"role": "medic", "hand": ["airlift", "forecast"]}, {"role": "researcher"}]
    view = Game(position={"seats": seats}).view(0)
    discards = tuple(map(commands.Discard, view.seats[0].hand))
    assert safe_move(replace(view, phase="discard", legal=discards)) == commands.Discard("airlift")


TURN = (commands.Drive("miami"), commands.Drive("bogota"))


class Turns(Answering):
    def choose(self, view, rng):
        return commands.Drive("miami")

    def choose_turn(self, view, rng):
        return self.answer

    def explain(self, view, rng):
        raise AssertionError("it would think twice")


@pytest.mark.parametrize("with_reason", [False, True])
def test_a_whole_turn_is_the_same_with_and_without_its_reason(with_reason):
    bot = Turns([TURN[0], {"type": "drive", "to": "bogota"}])
    assert ask(bot, game_with().view(0), 1, with_reason) == Answer(TURN)


def test_an_inherited_turn_never_replaces_a_bots_own_choice():
    class Idle(Turns):
        def choose(self, view, rng):
            return commands.EndActions()

    assert ask(Idle(TURN), game_with().view(0), 1, True) == Answer((commands.EndActions(),))


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        ([], "not a list of 1 to 64 commands"),
        (TURN[0], "not a list"),
        (TURN * 33, "not a list of 1 to 64"),
        (TURN[::-1], "bogota is not next to atlanta"),
        ([TURN[0], None], "answered null, which is not a command"),
        ([TURN[0], commands.Drive(object())], "illegal drive"),
        ([TURN[0], commands.ShowHand()], "decides nothing"),
        ([commands.Say("never_mind")] * 4, "no say left"),
    ],
)
def test_a_bad_turn_is_a_fault_that_says_why(turn, reason):
    with pytest.raises(BotFault, match=reason):
        ask(Turns(turn), game_with().view(0), 1)


def test_the_table_hears_no_reason_that_is_for_the_seat_alone():
    view = Game(seed=1, epidemics=5).view(Game(seed=1, epidemics=5).waiting_for[0])
    advice = Heuristic().explain(view, Random(1))

    class Discreet(Heuristic):
        def explain(self, view, rng):
            return replace(advice, aloud=None)

    assert advice.reason
    assert ask(Discreet(), view, 1, True).reason is None


def test_an_explanation_that_raises_is_a_fault():
    class Broken(Answering):
        def explain(self, view, rng):
            return len(None)

    with pytest.raises(BotFault, match="raised TypeError"):
        ask(Broken(commands.EndActions()), game_with().view(0), 1, True)
