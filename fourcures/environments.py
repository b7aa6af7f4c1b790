"""The environments, whose libraries are an extra and are loaded only when one is asked for."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from fourcures_bots.specs import BotLike

if TYPE_CHECKING:
    from fourcures_bots.learning.aec_env import Environment


def env(
    *, bots: Sequence[BotLike | None] | None = None, render_mode: str | None = None, **options: Any
) -> "Environment":
    """A PettingZoo AEC environment with action masks, for the options of any `Game`.

    `bots` has an entry for each seat: a bot, or None for an agent. `consent` defaults to `auto`.
    """
    _require("env", "gymnasium", "pettingzoo")
    from fourcures_bots.learning.aec_env import Environment

    return Environment(bots, render_mode, options)


def _require(name: str, *libraries: str) -> None:
    for library in libraries:
        if find_spec(library) is None:
            cause = f"fourcures.{name} needs {library}: pip install 'fourcures[rl]'"
            raise ModuleNotFoundError(cause, name=library)
