"""The two ways a bot fails: it cannot be loaded, or it gives no legal move."""

import traceback
from pathlib import Path
from types import TracebackType
from typing import Literal

LONGEST_REASON = 500
LONGEST_DETAILS = 8000
_RUNNING = Path(__file__).with_name("running")

FaultKind = Literal["raised", "exited", "timeout", "flooded", "illegal"]


class BotLoadError(ValueError):
    """A bot cannot be loaded. `str()` names the cause, with the traceback if its code raised."""


class BotFault(Exception):
    """A bot gave no legal move. `details` is the end of its traceback or stderr, if any."""

    def __init__(
        self, kind: FaultKind, reason: str, details: str = "", seat: int | None = None
    ) -> None:
        self.kind = kind
        self.reason = encodable(reason[:LONGEST_REASON])
        """Completes "the bot ...": "raised KeyError: 'paris'"."""
        self.details = encodable(details[-LONGEST_DETAILS:])
        self.seat = seat
        super().__init__(kind, self.reason, self.details, seat)

    def __str__(self) -> str:
        return self.reason


def summary(error: BaseException) -> str:
    """What foreign code did, to follow its name in a sentence."""
    if isinstance(error, SystemExit):
        return f"called sys.exit({error.code!r})"
    described = traceback.TracebackException.from_exception(error)
    message = str(described).partition("\n")[0]
    return f"raised {type(error).__name__}" + (f": {message}" if message else "")


def own_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is the bot's."""
    frames: TracebackType | None = error.__traceback__
    while frames and Path(frames.tb_frame.f_code.co_filename).is_relative_to(_RUNNING):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
