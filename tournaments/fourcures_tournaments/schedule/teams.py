"""Teams as they are typed: `LABEL=`, bots joined by `+`, and sweeps such as `Mine(depth=1|2)`."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from math import prod
from typing import NamedTuple

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.arguments import alternatives, spelled
from fourcures_bots.running.catalog import is_offered
from fourcures_bots.running.specs import PROGRAM_PREFIX, is_file, parse

_LABEL = re.compile(r"\s*([\w.-]+)=")
_NAME = re.compile(r"[^\W\d][\w.-]*")
_ENTRANT = re.compile(r"@\w[\w.-]*")
_PLUS = re.compile(r"(?<!\+)\+(?!\+)")
_FILE_ENDING = re.compile(r"\.py(:\w+)?\Z", re.IGNORECASE)
_CALL = re.compile(r"\A\s*([\w.-]+)\(|\.py:\w+\(", re.IGNORECASE)
_SHELL_QUOTED = re.compile(r"""(?:[^\\'"]++|\\.|'[^']*+'|"(?:[^\\"]++|\\.)*+")*+""", re.DOTALL)
_PYTHON_TOKEN = re.compile(r"""'(?:[^\\']++|\\.)*+'?|"(?:[^\\"]++|\\.)*+"?|[()]""", re.DOTALL)


class Team(NamedTuple):
    name: str
    bots: tuple[str, ...]


class TooManyTeams(ValueError):
    def __init__(self, count: int) -> None:
        self.count = count


def bots_of(team: str, with_arguments: bool = True) -> tuple[str, ...]:
    """Splits a team at each single `+` that stands between two bots.

    So the sign may also stand in a path (`c++/bot.py:Mine`), in arguments or, quoted, in a command.
    """
    bots, start, scanned = [], 0, 0
    pieces = _PLUS.split(team)
    is_program, is_first, end = False, True, -1
    for piece, following in pairwise(pieces):
        begin, end = end + 1, end + 1 + len(piece)
        if is_first:
            is_program, scanned = piece.lstrip().startswith(PROGRAM_PREFIX), begin
        if is_program:
            # Up to an open quote, from which the next look goes on.
            scanned = _SHELL_QUOTED.match(team, scanned, end).end()  # type: ignore[union-attr]
            is_whole = scanned == end and not (is_first and piece.strip() == PROGRAM_PREFIX)
        else:
            if with_arguments and scanned <= begin and (call := _CALL.search(piece)):
                scanned = _closing(team, begin + call.end())
            ends_call = scanned > begin and scanned == begin + len(piece.rstrip())
            is_whole = ends_call or (scanned <= begin and _is_plain(piece.strip(), is_first))
        is_first = is_whole and _begins_a_bot(following.strip(), with_arguments, is_program)
        if is_first:
            bots.append(team[start:end].strip())
            start = end + 1
    return (*bots, team[start:].strip())


def read_team(text: str, most: int) -> list[Team]:
    """One for each combination of a sweep. Raises `TooManyTeams` and `BotLoadError`."""
    if all(map(_exists, plain := bots_of(text, with_arguments=False))):
        return [Team(text, plain)]
    labelled = _LABEL.match(text)
    bots = bots_of(text[labelled.end() :] if labelled else text)
    choices = [_choices(bot) for bot in bots]
    if (count := prod(size for size, _ in choices)) == 1:
        return [Team(labelled[1] if labelled else text, bots)]
    if count > most:
        raise TooManyTeams(count)
    teams = []
    for chosen in product(*(variants for _, variants in choices)):
        specs, swept = zip(*chosen, strict=True)
        values = ", ".join(filter(None, swept))
        teams.append(Team(f"{labelled[1]}({values})" if labelled else "+".join(specs), specs))
    return teams


def with_every_pair(teams: Sequence[Team], most: int) -> list[Team]:
    """Cross-play: the teams, then what is missing of each bot alone and each two together."""
    bots = dict.fromkeys(bot for team in teams for bot in team.bots)
    if (count := len(bots) * (len(bots) + 1) // 2) > most:
        raise TooManyTeams(count)
    names, present = bot_labels(teams), {tuple(sorted(team.bots)) for team in teams}
    wanted = (*combinations(bots, 1), *combinations(bots, 2))
    missing = [pair for pair in wanted if tuple(sorted(pair)) not in present]
    return [*teams, *(Team("+".join(names.get(b, b) for b in pair), pair) for pair in missing)]


def swept_bots(bot: str, most: int) -> list[str]:
    """The bots that one with a sweep stands for. Raises `BotLoadError`."""
    count, variants = _choices(bot)
    if count > most:
        raise BotLoadError(f"{bot} stands for over {most} bots")
    return [spec for spec, _ in variants]


def bot_labels(teams: Sequence[Team]) -> dict[str, str]:
    """The label of each bot that is a labelled team by itself."""
    alone = (team for team in reversed(teams) if len(team.bots) == 1)
    return {team.bots[0]: team.name for team in alone if team.name.strip() != team.bots[0]}


def _choices(bot: str) -> tuple[int, Iterator[tuple[str, str]]]:
    """How many bots it stands for; then each, with the values that tell it from the others."""
    spec = parse(bot)
    options = alternatives(spec.arguments) if "|" in spec.arguments else {}
    if (count := prod(map(len, options.values()))) == 1:
        return 1, iter([(bot, "")])
    picks = (dict(zip(options, pick, strict=True)) for pick in product(*options.values()))
    return count, (
        (
            f"{spec.bare}({spelled(pick)})",
            spelled({name: value for name, value in pick.items() if len(options[name]) > 1}),
        )
        for pick in picks
    )


def _closing(team: str, start: int) -> int:
    """Where the parentheses end that were opened just before `start`."""
    depth = 1
    for token in _PYTHON_TOKEN.finditer(team, start):
        if not (depth := depth + (token[0] == "(") - (token[0] == ")")):
            return token.end()
    return len(team)


def _is_plain(piece: str, is_first: bool) -> bool:
    """Whether a name or a file, without arguments, ends with this piece."""
    if ending := _FILE_ENDING.search(piece):
        return ending.start() > 0 or not is_first
    return is_first and bool(_NAME.fullmatch(piece) or _ENTRANT.fullmatch(piece))


def _begins_a_bot(text: str, with_arguments: bool, after_program: bool) -> bool:
    if text.startswith((PROGRAM_PREFIX, "/", "./", "../", "~/")):
        return True
    # What could as well be the rest of a command stays with it.
    if with_arguments and (call := _CALL.search(text)):
        return not after_program or not call[1] or is_offered(call[1])
    return _is_plain(text, True) and not (after_program and _ENTRANT.fullmatch(text))


def _exists(bot: str) -> bool:
    """An installed name or an existing file wins over a reading as a label or as arguments."""
    if bot.startswith(PROGRAM_PREFIX):
        return "(" not in bot
    ending = _FILE_ENDING.search(bot)
    return is_offered(bot) or bool(ending and is_file(bot[: ending.start() + len(".py")]))
