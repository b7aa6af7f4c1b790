"""A class for every command, whichever set brings it. Users know this as `fourcures.commands`."""

from .core.commands import *  # noqa: F403
