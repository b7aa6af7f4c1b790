"""A class for every command, whichever set brings it. Users know this as `fourcures.commands`."""

from .content.in_the_lab.commands import *  # noqa: F403
from .content.on_the_brink.commands import *  # noqa: F403
from .core.commands import *  # noqa: F403
from .wire.typed import parse as parse
