"""Finding a bot's class in a Python file of its author's."""

import hashlib
import os
import sys
from functools import partial
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from ..errors import BotLoadError
from .specs import Spec, is_file


def existing_file(name: str) -> Path:
    if not is_file(name):
        raise BotLoadError(f"there is no file {name} (the current folder is {Path.cwd()})")
    return Path(name).expanduser().resolve()


def run(path: Path, as_main: bool = False) -> ModuleType:
    """Runs the file, whose folder is first on the path, and lets through whatever it raises."""
    # Its own name lets its neighbors, `pickle` and `multiprocessing` import it.
    name = path.stem
    if "." in name or name in sys.modules or name in sys.stdlib_module_names or _is_shadowed(path):
        name = f"bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}"
    spec = spec_from_file_location(name, path)
    module = sys.modules[name] = module_from_spec(spec) if spec else ModuleType(name)
    module.__file__ = str(path)
    if as_main:
        # What `python bot.py` has pickled looks for its classes there.
        vars(sys.modules["__main__"])["__getattr__"] = partial(getattr, module)
    # From the source each time: cached bytecode misses an edit made within the second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def class_in(module: ModuleType, spec: Spec) -> object:
    file, name = spec.target, spec.class_name
    if hasattr(module, name):
        return getattr(module, name)
    bots = [
        f"{file}:{known}"
        for known, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__
        if hasattr(value, "choose")
    ]
    cause = f"{file} has no class {name}" if name else f"{file} needs a class's name after it"
    hint = f"use {' or '.join(bots)}" if bots else "it has none with a method choose(view, rng)"
    raise BotLoadError(f"{cause}; {hint}")


def hide_shadowed(path: Path, dry_run: bool = False) -> dict[str, ModuleType]:
    """Takes out of `sys.modules` those in whose place the file would import a neighbor."""
    tops = {name.partition(".")[0] for name in sys.modules}
    beside = {name.partition(".")[0] for name in os.listdir(path.parent)}  # noqa: PTH208
    shadowed = {top for top in tops & beside if _shadows(top, path)}
    hidden = {name: sys.modules[name] for name in sys.modules if name.partition(".")[0] in shadowed}
    for name in () if dry_run else hidden:
        del sys.modules[name]
    return hidden


def _shadows(top: str, path: Path) -> bool:
    # A file called `random.py` that imports `random` does not mean itself.
    if top == path.stem or top.startswith(("fourcures", "__")):
        return False
    if BuiltinImporter.find_spec(top) or FrozenImporter.find_spec(top):
        return False
    found = PathFinder.find_spec(top, [str(path.parent)])
    return bool(found and found.origin)


def _is_shadowed(path: Path) -> bool:
    """Whether its name means something else: a package beside it, say."""
    found = find_spec(path.stem)
    return bool(found and found.origin != str(path))
