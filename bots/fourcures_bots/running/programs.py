"""The command of a bot that is a program, and the files that it names."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from ..errors import BotLoadError
from .specs import is_file

CODE_SUFFIXES = frozenset(
    {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".sh", ".lua", ".php", ".jl", ".go"}
    | {".java", ".jar", ".dll", ".wasm"}
)


def split_command(command: str) -> list[str]:
    """Splits as a shell would, and checks that there is such a program. Raises `BotLoadError`."""
    try:
        argv = shlex.split(command)
    except ValueError as error:
        raise BotLoadError(f"cannot read exec:{command}: {str(error).lower()}") from None
    if not argv:
        raise BotLoadError('exec: needs a command, as in "exec:node bot.js"')
    if shutil.which(argv[0]) is None:
        raise BotLoadError(f"cannot run {argv[0]}: {_why_not_runnable(argv[0])}")
    for script in map(Path, argv[1:2]):
        if script.suffix in CODE_SUFFIXES and argv[1][0] != "-" and not script.exists():
            raise BotLoadError(f"there is no file {script} (the current folder is {Path.cwd()})")
    return argv


def code_files(argv: Sequence[str]) -> list[Path]:
    """The scripts that a command names, or else its executable.

    An interpreter differs between machines, and any other file may be the program's own log.
    """
    scripts = [Path(word) for word in argv if Path(word).suffix in CODE_SUFFIXES and is_file(word)]
    return scripts or [Path(shutil.which(argv[0]) or argv[0])]


def _why_not_runnable(program: str) -> str:
    if not Path(program).is_file():
        return "there is no such program"
    if "/" not in program:
        return f"it is not on the PATH; write ./{program}, or name its interpreter first"
    return "it is not executable; use chmod +x, or name its interpreter first"
