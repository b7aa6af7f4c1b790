import json
import logging
import shlex
import sys
import textwrap
from functools import partial

import psutil
import pytest

from fourcures import Game, commands, play
from fourcures_bots.errors import BotFault
from fourcures_bots.running.child import kinds, process
from fourcures_bots.running.decision import ask
from fourcures_bots.running.loading import close_bot, load_bot, loaded
from tests.support.services import is_running
from tests.support.waiting import wait_until

GAME = Game(seed="1", position={"seats": [{"role": "medic"}, {"role": "scientist"}]})
VIEW = GAME.view(0)
ANSWER = 'print(json.dumps(view["legal"][0]), flush=True)'


@pytest.fixture
def program(tmp_path, monkeypatch):
    """A spec for a program that runs these lines for each view."""
    monkeypatch.chdir(tmp_path)

    def write(*lines):
        head = "import json, os, sys, time\nfor line in sys.stdin:\n    view = json.loads(line)\n"
        (tmp_path / "my bot.py").write_text(head + textwrap.indent("\n".join(lines), "    "))
        return "exec:" + shlex.join([sys.executable, "-S", "my bot.py"])

    return write


def fault_of(spec, move_seconds=60, view=VIEW):
    with (
        loaded([spec], partial(load_bot, move_seconds=move_seconds)) as (bot,),
        pytest.raises(BotFault) as caught,
    ):
        for _ in range(3):
            ask(bot, view, 1)
    return caught.value


def test_a_program_gets_the_view_and_a_seed_and_nothing_secret(program, tmp_path):
    with loaded([program("open('seen', 'w').write(line)", ANSWER)]) as (bot,):
        assert ask(bot, VIEW, 12345).commands[0] == commands.Drive("chicago")
    seen = json.loads((tmp_path / "seen").read_text())
    assert (seen["rng_seed"], seen["you"], seen["seats"][0]["role"]) == (12345, 0, "medic")
    assert "seed" not in seen["options"]


def test_each_seat_keeps_one_process_between_games_and_none_is_left(program, tmp_path):
    spec = program("print(view['you'], os.getpid(), file=open('pids', 'a'), flush=True)", ANSWER)
    with loaded([spec, spec]) as team:
        for seed in (1, 2):
            assert play(team, seed=seed).status == "lost"
    pairs = {tuple(line.split()) for line in (tmp_path / "pids").read_text().splitlines()}
    assert sorted(seat for seat, _ in pairs) == ["0", "1"]
    assert not any(psutil.pid_exists(int(pid)) for _, pid in pairs)


@pytest.mark.parametrize(
    ("lines", "kind", "reason"),
    [
        (["sys.exit(3)"], "exited", "exited with status 3"),
        (["os.kill(os.getpid(), 9)"], "exited", "killed by signal 9"),
        (["print('thinking', flush=True)"], "illegal", "wrote 'thinking', which is not JSON"),
        ([r"os.write(1, b'\xff\xfe\xfd\n')"], "illegal", "not JSON"),
        (["print('[' * 50000, flush=True)"], "illegal", "not JSON"),
        (["print('{}', flush=True)"], "illegal", "a command needs a type"),
        (["""print('{"type": "cure"}', flush=True)"""], "illegal", "required"),
        (["""print('{"type": "pass"}', flush=True)"""], "illegal", "cannot send pass"),
        (["while True: print('x' * 999, end='')"], "flooded", "flooded"),
        (["while True: print('last words' * 99, file=sys.stderr)"], "flooded", "16 MB"),
        (["while True: print()"], "flooded", "flooded"),
        ([r"""os.write(1, b'{"type": "end_actions"}\n' * 2)"""], "flooded", "more than one line"),
    ],
)
def test_a_bad_program_faults_with_the_reason_and_its_stderr(program, lines, kind, reason):
    fault = fault_of(program("print('last words', file=sys.stderr, flush=True)", *lines))
    assert fault.kind == kind
    assert reason in fault.reason
    assert "last words" in fault.details


@pytest.mark.parametrize(
    "line", ["time.sleep(600)", "while not time.sleep(0.001): os.write(2, b'x' * 999)"]
)
def test_a_program_that_never_answers_runs_out_of_time(program, monkeypatch, line):
    monkeypatch.setattr(kinds, "FIRST_ANSWER_SECONDS", 0)
    fault = fault_of(program(line), move_seconds=0.3)
    assert fault.kind == "timeout"
    assert len(fault.details) <= 8000


def test_a_program_that_never_reads_cannot_block_us():
    child = process.LineProcess(["sleep", "600"], print)
    with pytest.raises(BotFault, match="ran out of time"):
        child.exchange(b"x" * 1_000_000, 0.1)
    child.close(patience=0)


def test_stderr_is_its_log_and_much_of_it_does_no_harm(program, caplog):
    caplog.set_level(logging.INFO, "fourcures.bots")
    with loaded([program(r"sys.stderr.write('hello\n' + 'x' * 2_000_000)", ANSWER)]) as (bot,):
        assert ask(bot, VIEW, 1).commands[0] in VIEW.legal
    assert "seat 0: hello" in caplog.text
    assert len(caplog.text) < 200_000


def test_a_program_starts_afresh_after_a_fault(program):
    with loaded([program("if view['rng_seed'] == 1: sys.exit(1)", ANSWER)]) as (bot,):
        with pytest.raises(BotFault):
            ask(bot, VIEW, 1)
        assert ask(bot, VIEW, 2).commands[0] in VIEW.legal


def test_closing_ends_what_the_program_started(program, tmp_path):
    fork = ["if not (pid := os.fork()): time.sleep(600)", "open('pid', 'w').write(str(pid))"]
    bot = load_bot(program(*fork, ANSWER))
    ask(bot, VIEW, 1)
    helper = psutil.Process(int((tmp_path / "pid").read_text()))
    close_bot(bot)
    wait_until(lambda: not is_running(helper), "the program's child to end", 20)


def test_a_program_may_answer_with_a_list(program):
    turn = [{"type": "drive", "to": "miami"}, {"type": "end_actions"}]
    with loaded([program(f"print(json.dumps({turn}), flush=True)")]) as (bot,):
        assert ask(bot, VIEW, 1).commands == (commands.Drive("miami"), commands.EndActions())
