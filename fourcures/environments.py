"""The environments, whose libraries are an extra and are loaded only when one is asked for."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from fourcures_bots.running.specs import BotLike

if TYPE_CHECKING:
    from fourcures_bots.learning.aec_env import Environment
    from fourcures_bots.learning.vector_env import VectorEnvironment


def env(
    *, bots: Sequence[BotLike | None] | None = None, render_mode: str | None = None, **options: Any
) -> "Environment":
    """A PettingZoo AEC environment with action masks, for the options of any `Game`.

    `bots` has an entry for each seat: a bot, or None for an agent. `consent` defaults to `auto`.
    """
    _require("env", "gymnasium", "pettingzoo", "PIL")
    from fourcures_bots.learning.aec_env import Environment

    return Environment(bots, render_mode, options)


def vector_env(n: int, *, autoreset_mode: Any = "SameStep", **options: Any) -> "VectorEnvironment":
    """A Gymnasium vector environment of `n` games on the compiled model.

    Each game's observation, and its row of `action_masks()`, are those of the seat that decides.
    """
    _require("vector_env", "gymnasium")
    from fourcures_bots.learning.vector_env import VectorEnvironment

    return VectorEnvironment(n, options, autoreset_mode)


def _require(name: str, *libraries: str) -> None:
    for library in libraries:
        if find_spec(library) is None:
            cause = f"fourcures.{name} needs {library}: in a clone, pip install '.[rl]'"
            raise ModuleNotFoundError(cause, name=library)
