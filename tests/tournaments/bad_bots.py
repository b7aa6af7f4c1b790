"""Bots for the tests. The bad ones play well until their second turn."""

import ctypes
import os
import random
import signal
import sys
import time
from pathlib import Path

from fourcures_engine.core import commands


class Steady:
    def choose(self, view, rng):
        if view.turn >= 3:
            return self.misbehave(view) or rng.choice(view.legal)
        return rng.choice(view.legal)

    def misbehave(self, view):
        return None


class Raises(Steady):
    def misbehave(self, view):
        return {}["paris"]


class CallsExit(Steady):
    def misbehave(self, view):
        sys.exit(4)


class Vanishes(Steady):
    def misbehave(self, view):
        print("my last output", file=sys.stderr)
        os._exit(3)


class Crashes(Steady):
    def misbehave(self, view):
        ctypes.string_at(0)


class Sleeps(Steady):
    def misbehave(self, view):
        time.sleep(600)


class HangsInNativeCode(Steady):
    def misbehave(self, view):
        Path("hanging").write_text(str(os.getpid()))
        sum(range(10**15))


class Floods(Steady):
    def misbehave(self, view):
        while True:
            print("x" * 10_000)


class Cheats(Steady):
    def misbehave(self, view):
        return commands.Cure("blue", ())


class Prints(Steady):
    def misbehave(self, view):
        print("\x1b[2J thinking \udc80 of São Paulo")
        os.write(1, b"\xff" * 1000 + b"\n")


class KilledOnce(Steady):
    def misbehave(self, view):
        if not Path("killed").exists():
            Path("killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)


class KilledAlways(Steady):
    def misbehave(self, view):
        os.kill(os.getpid(), signal.SIGKILL)


class Careless:
    """Takes its chance from the module, and its order from a set."""

    def choose(self, view, rng):
        kind = random.choice(list({command.type for command in view.legal}))
        return next(command for command in view.legal if command.type == kind)


class SlowToLoad(Steady):
    def __init__(self):
        time.sleep(1.5)


class VanishesOnLoading(Steady):
    def __init__(self):
        print("no weights")
        os._exit(5)


class Pausable(Steady):
    """Stays in one move, once, until it is told to go on."""

    def misbehave(self, view):
        if not Path("thinking").exists():
            Path("thinking").touch()
            while not Path("go_on").exists():
                time.sleep(0.01)


class Turns(Steady):
    """Drives there and back."""

    def choose_turn(self, view, rng):
        if view.phase != "actions":
            return [view.legal[-1]]
        there = next(command for command in view.legal if command.type == "drive")
        return [there, self.way_back(view)] * 2

    def way_back(self, view):
        return commands.Drive(view.seats[view.you].city)


class GetsLost(Turns):
    def way_back(self, view):
        return commands.Drive("sydney")


class KillsTheReferee(Steady):
    def misbehave(self, view):
        if not Path("killed the referee").exists():
            Path("killed the referee").touch()
            os.kill(os.getppid(), signal.SIGKILL)
