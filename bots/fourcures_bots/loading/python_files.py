"""Finding a bot's class in a Python file of its author's."""

import hashlib
import sys
from pathlib import Path
from types import ModuleType

from ..errors import BotLoadError

_neighbors: dict[str, Path] = {}
"""The modules that bots imported from beside their files, and from which folder."""


def existing_file(name: str) -> Path:
    path = Path(name).expanduser()
    if not path.is_file():
        raise BotLoadError(f"there is no file {name} (the current folder is {Path.cwd()})")
    return path.resolve()


def class_in_file(file: str, name: str) -> object:
    """Runs the file, and lets through whatever it raises."""
    module = _run(existing_file(file))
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


def _run(path: Path) -> ModuleType:
    # Named after the path, since the file may be called `random.py`, or like another bot's.
    module = ModuleType(f"fourcures_bot_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    folder = path.parent
    _forget_neighbors_outside(folder)
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        # From the source each time: cached bytecode misses an edit made within the second.
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    finally:
        # From now on last, where it serves the bot's late imports and shadows none of ours.
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        _neighbors.update({new: folder for new in set(sys.modules) - known if _is_in(new, folder)})
    return module


def _forget_neighbors_outside(folder: Path) -> None:
    """Two versions of a bot, in two folders, must each get their own `helpers.py`."""
    for name in [name for name, home in _neighbors.items() if home != folder]:
        del _neighbors[name]
        sys.modules.pop(name, None)


def _is_in(module: str, folder: Path) -> bool:
    top = folder / module.partition(".")[0]
    file = Path(getattr(sys.modules[module], "__file__", None) or "")
    return file == top.with_suffix(".py") or file.is_relative_to(top)
