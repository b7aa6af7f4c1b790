"""Importing this registers `FourCures-v1` with Gymnasium."""

from typing import Any

import gymnasium

ID = "FourCures-v1"


def _vector(num_envs: int, autoreset_mode: Any = "NextStep", **options: Any) -> Any:
    """The compiled model seats no bots, so games with them are played one by one."""
    if "bots" in options:
        wishes = {"autoreset_mode": autoreset_mode}
        return gymnasium.make_vec(ID, num_envs, "sync", wishes, **options)
    from fourcures_bots.learning.vector_env import VectorEnvironment

    if options.get("render_mode") is None:
        options.pop("render_mode", None)
    return VectorEnvironment(num_envs, options, autoreset_mode, forfeits=True)


gymnasium.register(
    ID,
    "fourcures_bots.learning.single_env:SingleEnvironment",
    vector_entry_point=f"{__name__}:_vector",
)
