"""Bots that misbehave, installed as plug-ins for a test's workers."""

import os
import signal
import time

from fourcures import Bot, commands


class Raises(Bot):
    def choose(self, view, rng):
        raise RuntimeError("out of ideas")


class Cheats(Bot):
    def choose(self, view, rng):
        return commands.Cure("red", ())


class KillsItsWorker(Bot):
    def __init__(self):
        time.sleep(0.3)  # Waiting for it to load must not wipe its record.

    def choose(self, view, rng):
        os.kill(os.getpid(), signal.SIGKILL)


class Unloadable(Bot):
    def __init__(self):
        raise OSError("no weights")

    def choose(self, view, rng):
        raise AssertionError
