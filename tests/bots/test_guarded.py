"""No child, nor any child of its own, outlives the process that started it."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from fourcures_bots.running.child import guarded
from fourcures_bots.running.child.guarded import GuardedProcess
from tests.support.services import is_running
from tests.support.waiting import wait_until

STUBBORN = ["sh", "-c", "trap '' HUP INT TERM; sleep 600 & wait"]
START = f"child = GuardedProcess({STUBBORN})"
HEADER = f"import sys, threading, time\nfrom {guarded.__name__} import GuardedProcess\n"


def has_ended(processes):
    return wait_until(lambda: not any(map(is_running, processes)), "the processes to end")


@contextmanager
def parent_of(count, code):
    """A process that runs the code and waits, and its descendants once there are so many."""
    argv = [sys.executable, "-c", f"{HEADER}{code}\ntime.sleep(600)"]
    with subprocess.Popen(argv, process_group=0) as parent:
        try:
            descendants = psutil.Process(parent.pid).children
            wait_until(lambda: len(descendants(recursive=True)) == count, "its descendants")
            yield parent, descendants(recursive=True)
        finally:
            parent.kill()


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_a_killed_parent_takes_its_child_and_grandchild_along(kill):
    with parent_of(3, START) as (parent, descendants):
        kill(parent.pid, signal.SIGKILL)
    assert has_ended(descendants)


def test_a_child_outlives_the_thread_that_started_it_but_not_the_process():
    code = f"kept = []\nthreading.Timer(0, lambda: kept.append(GuardedProcess({STUBBORN}))).start()"
    with parent_of(3, code) as (parent, descendants):
        wait_until(lambda: psutil.Process(parent.pid).num_threads() == 1, "the thread to end")
        assert all(map(is_running, descendants))
    assert has_ended(descendants)


def test_guarded_processes_nest_as_a_program_does_in_a_tournament():
    inner = f"{HEADER}{START}\ntime.sleep(600)"
    with parent_of(5, f"child = GuardedProcess([sys.executable, '-c', {inner!r}])") as (_, found):
        pass
    assert has_ended(found)


def test_killing_the_group_ends_what_a_dead_child_left_and_the_guardian():
    child = GuardedProcess(["sh", "-c", "sleep 600 & echo $!; exit 3"], stdout=subprocess.PIPE)
    with child:
        left = [psutil.Process(int(child.stdout.readline())), psutil.Process(child.guardian.pid)]
        child.wait()
        assert all(map(is_running, left))
        assert [child.kill_group(), child.kill_group()] == [3, 3]
    assert has_ended(left)


def test_a_child_that_cannot_have_a_guardian_is_not_left_running(monkeypatch):
    started = []

    def no_more_processes(_command, pid):
        started.append(psutil.Process(int(pid)))
        raise BlockingIOError

    monkeypatch.setattr(guarded, "Guardian", no_more_processes)
    with pytest.raises(BlockingIOError):
        GuardedProcess(STUBBORN)
    assert [is_running(child) for child in started] == [False]
