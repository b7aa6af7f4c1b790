import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from fourcures.launch.errors import LaunchError
from fourcures.launch.supervisor import Child, Supervisor
from tests.support.services import is_running
from tests.support.waiting import wait_until

WITH_A_CHILD_OF_ITS_OWN = ["sh", "-c", "sleep 600 & wait"]


def family(child):
    parent = psutil.Process(child.process.pid)
    return [parent, *wait_until(parent.children, "the grandchild")]


def wait_for_the_end_of(processes):
    wait_until(lambda: not any(map(is_running, processes)), "the processes to end")


def test_a_dead_child_is_restarted_and_its_own_children_are_ended(caplog):
    with Supervisor() as supervisor:
        child = supervisor.start(Child("the sleeper", WITH_A_CHILD_OF_ITS_OWN))
        first = family(child)
        first[0].kill()
        wait_until(lambda: child.deaths and child.process, "the restart")
        wait_for_the_end_of(first)
        second = family(child)
    wait_for_the_end_of(second)
    assert "the sleeper was killed by signal 9" in caplog.text
    assert not supervisor.scratch.exists()


def test_a_child_that_keeps_dying_is_restarted_ever_more_slowly():
    with Supervisor() as supervisor:
        child = supervisor.start(Child("the failure", ["false"]))
        wait_until(lambda: child.deaths >= 3, "three deaths")
    assert child.pause >= 0.4


def test_a_child_that_runs_once_stays_ended():
    with Supervisor() as supervisor:
        once = supervisor.start(Child("once", ["true"], once=True))
        again = supervisor.start(Child("again", ["true"]))
        wait_until(lambda: again.deaths >= 3 and once.deaths, "three restarts of the other")
    assert once.deaths == 1


def test_a_child_that_ignores_the_request_to_stop_is_killed():
    with Supervisor() as supervisor:
        stubborn = ["sh", "-c", "trap '' TERM; sleep 600 & wait"]
        processes = family(supervisor.start(Child("stubborn", stubborn, grace_seconds=0.1)))
    wait_for_the_end_of(processes)


def test_a_missing_program_is_named():
    with Supervisor() as supervisor, pytest.raises(LaunchError, match="cannot start the ghost"):
        supervisor.start(Child("the ghost", ["/no/such/program"]))


@pytest.mark.parametrize("guardians_killed_first", [False, True])
def test_nothing_outlives_a_killed_supervisor(guardians_killed_first):
    program = f"""
from fourcures.launch.supervisor import Child, Supervisor
with Supervisor() as supervisor:
    supervisor.start(Child("sleeper", {WITH_A_CHILD_OF_ITS_OWN}))
    print(supervisor.scratch, flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as supervisor:
        scratch = Path(supervisor.stdout.readline().strip())
        descendants = psutil.Process(supervisor.pid).children

        def guardians():
            with suppress(psutil.Error):
                found = {each for each in descendants() if "fourcures-guardian" in each.cmdline()}
                return len(found) == 2 and found

        first = wait_until(guardians, "the guardians of the child and of the folder")
        if guardians_killed_first:
            for guardian in first:
                guardian.kill()
            wait_until(lambda: first.isdisjoint(guardians() or first), "new guardians")
        wait_until(lambda: len(descendants(recursive=True)) == 4, "those, and two sleepers")
        processes = descendants(recursive=True)
        assert scratch.is_dir()
        supervisor.kill()
    wait_for_the_end_of(processes)
    assert not scratch.exists()
