"""Teams as they are typed: one bot, or several joined by `+`."""

import re
import shlex
from collections.abc import Sequence
from itertools import combinations

_NAME = re.compile(r"[^\W\d][\w.-]*")
_PLUS = re.compile(r"(?<!\+)\+(?!\+)")
_FILE = re.compile(r".+\.py(:\w+)?", re.IGNORECASE)


def bots_of(team: str) -> tuple[str, ...]:
    """Splits a team at each single `+` that stands between two bots.

    So the sign may also stand in a path (`c++/bot.py:Mine`) or, quoted, in a command.
    """
    bots: list[str] = []
    pieces = _PLUS.split(team)
    current = pieces[0]
    for piece in pieces[1:]:
        if _is_whole(current.strip()) and _begins_a_bot(piece.strip()):
            bots.append(current.strip())
            current = piece
        else:
            current += f"+{piece}"
    return (*bots, current.strip())


def with_every_pair(teams: Sequence[str]) -> tuple[str, ...]:
    """Cross-play: the teams, then what is missing of each bot alone and each two together."""
    members = [bots_of(team) for team in teams]
    bots = dict.fromkeys(bot for team in members for bot in team)
    present = {tuple(sorted(team)) for team in members}
    wanted = (*combinations(bots, 1), *combinations(bots, 2))
    return (*teams, *("+".join(team) for team in wanted if tuple(sorted(team)) not in present))


def _begins_a_bot(text: str) -> bool:
    return text.startswith(("exec:", "/", "./", "../", "~/")) or _is_whole(text)


def _is_whole(bot: str) -> bool:
    if not bot.startswith("exec:"):
        return bool(_NAME.fullmatch(bot) or _FILE.fullmatch(bot))
    try:
        return bool(shlex.split(bot.removeprefix("exec:")))
    except ValueError:
        return False
