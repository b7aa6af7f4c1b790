"""A class from a file, in the caller's own process, with modules that no other bot sees."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_table.answers import Answer

from ..bot import Advice
from ..traits import Traits
from . import catalog
from .decision import Proxy, ask
from .neighbors import is_installed
from .python_files import class_in, existing_file, hide_shadowed, run
from .specs import parse

_one_at_a_time = threading.RLock()


class FileBot(Proxy):
    """Stands for the instance, whose other attributes it passes on. Raises `BotLoadError`."""

    def __init__(self, spec: str) -> None:
        parsed = parse(spec)
        self.loaded_from, path = spec, existing_file(parsed.target)
        self._folders = [str(path.parent)]
        """Its own, and any that it has added to the path."""
        self._modules: dict[str, ModuleType] = {}
        self._hides = set(hide_shadowed(path, dry_run=True))
        with self._own_modules():
            self._bot = catalog.instantiate(
                spec, lambda: class_in(run(path), parsed), parsed.keywords()
            )
        self.traits = Traits.of(self._bot)

    def answer(self, view: View, rng_seed: int, with_reason: bool) -> Answer:
        with self._own_modules():
            return ask(self._bot, view, rng_seed, with_reason)

    def choose(self, view: View, rng: Random) -> Command:
        with self._own_modules():
            return self._bot.choose(view, rng)

    def choose_turn(self, view: View, rng: Random) -> Sequence[Command]:
        with self._own_modules():
            return getattr(self._bot, "choose_turn", super().choose_turn)(view, rng)

    def explain(self, view: View, rng: Random) -> Advice:
        with self._own_modules():
            return getattr(self._bot, "explain", super().explain)(view, rng)

    def __getattr__(self, name: str) -> Any:
        if name == "_bot":
            raise AttributeError(name)
        return getattr(self._bot, name)

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        with _one_at_a_time:
            modules, path, no_cache = sys.modules, sys.path.copy(), sys.dont_write_bytecode
            taken = self._hides.union(self._modules)
            hidden = {name: modules.pop(name) for name in taken if name in modules}
            count = len(modules)
            modules.update(self._modules)
            sys.path[:0], sys.dont_write_bytecode = self._folders, True
            try:
                yield
            finally:
                if len(sys.path) != len(path) + len(self._folders):
                    self._folders = [self._folders[0], *(f for f in sys.path if f not in path)]
                    self._folders = list(dict.fromkeys(self._folders))
                # New modules come last.
                if len(modules) != count + len(self._modules):
                    fresh = list(modules.items())[count:]
                    self._modules = {name: each for name, each in fresh if self._owns(each)}
                for name in self._modules:
                    modules.pop(name, None)
                modules.update(hidden)
                sys.path[:], sys.dont_write_bytecode = path, no_cache

    def _owns(self, module: ModuleType) -> bool:
        known = getattr(module, "__dict__", {})
        place = known.get("__file__") or next(iter(known.get("__path__") or ()), None)
        return isinstance(place, str) and any(
            Path(place).is_relative_to(folder) and not is_installed(Path(place), Path(folder))
            for folder in self._folders
        )
