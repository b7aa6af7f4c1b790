"""Playing games in watched child processes, since a bot can exit or hang in native code.

Each file's class is the resident of a child of its own, so that no two share a module or any other
state of a process, and yet a move costs no message. In a sandbox nobody is a resident.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence

import orjson

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.specs import parse

from ..schedule.options import plan_to_json
from ..schedule.plan import Plan
from .entrants import Entrant
from .referee_process import RefereeProcess
from .scoresheet import Played
from .watching import Heartbeat, OnRead, Refused, Watch, ending

__all__ = ["Entrant", "Runner"]

_MOST_CHILDREN = 70
_ATTEMPTS = 3
Entrants = Mapping[str, Entrant]


class Runner:
    """Keeps its children, and so their loaded bots, from one call to the next."""

    def __init__(
        self,
        on_output: Callable[[bytes], None] = lambda _: None,
        niceness: int = 0,
        hidden: Sequence[str] = (),
    ) -> None:
        """`hidden` are the paths that no bot in a sandbox may see."""
        self._on_output, self._niceness, self._hidden = on_output, niceness, hidden
        self._children: dict[object, RefereeProcess] = {}
        """The least recently used first."""
        self._proven: set[tuple[str, str]] = set()
        """The spec and scope of each bot that has loaded here."""

    def load(
        self,
        plan: Plan,
        entrants: Entrants,
        bot: str,
        heartbeat: Heartbeat = lambda: None,
        on_read: OnRead = lambda *_: None,
    ) -> None:
        """Raises `BotLoadError`."""
        self._order(plan, entrants, [bot], [], heartbeat, on_read)

    def play(
        self,
        plan: Plan,
        entrants: Entrants,
        games: Sequence[int],
        heartbeat: Heartbeat = lambda: None,
        on_read: OnRead = lambda *_: None,
    ) -> Generator[Played, None, None]:
        """Every game in order, whatever its bots do. Raises `BotLoadError`."""
        rival = [plan.terrorist] if plan.terrorist else []
        residents = [_resident([*team, *rival], entrants) for team in plan.members]
        by_resident = defaultdict(list)
        for index in games:
            by_resident[residents[index % len(residents)]].append(index)
        done: dict[int, Played] = {}
        following = 0
        for resident, own in by_resident.items():
            teams = [
                team for team, its in zip(plan.members, residents, strict=True) if its == resident
            ]
            bots = list(dict.fromkeys(bot for team in (*teams, rival) for bot in team))
            for index, played in self._play(plan, entrants, bots, own, heartbeat, on_read):
                done[index] = played
                while following < len(games) and games[following] in done:
                    following += 1
                    yield done.pop(games[following - 1])

    def close(self) -> None:
        self._proven.clear()
        for child in self._children.values():
            child.send(b"null")
        while self._children:
            child = self._children.popitem()[1]
            child.end()
            child.close()

    def _play(
        self,
        plan: Plan,
        entrants: Entrants,
        bots: list[str],
        games: list[int],
        heartbeat: Heartbeat,
        on_read: OnRead,
    ) -> Iterator[tuple[int, Played]]:
        watch: Watch | None = None
        """Set while a child is at work."""
        try:
            for place, index in enumerate(games):
                for attempt in range(1, _ATTEMPTS + 1):
                    watch = watch or self._order(
                        plan, entrants, bots, games[place:], heartbeat, on_read
                    )
                    try:
                        played: Played | None = watch.await_game(index)
                    except EOFError:
                        played = watch.explain_exit(index, first_time=attempt == 1)
                    if played and watch.saw_pause and attempt < _ATTEMPTS and _was_late(played):
                        played = None
                    if not played or watch.child.has_ended:
                        self._drop(watch.child)
                        watch = None
                    if played:
                        break
                else:
                    raise BotLoadError("the bots' process keeps ending between games")
                if index == games[-1]:
                    watch = None
                yield index, played
        finally:
            if watch:
                self._drop(watch.child)

    def _order(
        self,
        plan: Plan,
        entrants: Entrants,
        bots: list[str],
        games: list[int],
        heartbeat: Heartbeat,
        on_read: OnRead,
        may_retry: bool = True,
    ) -> Watch:
        resident = _resident(bots, entrants)
        child = self._child_for(entrants[resident] if resident else None)
        order = {
            "plan": plan_to_json(plan),
            "games": games,
            "entrants": {bot: list(entrants[bot]) for bot in bots},
            "resident": resident,
            "specs": [entrant.spec for entrant in entrants.values()],
            "hidden": self._hidden,
            "proven": [b for b in bots if (entrants[b].spec, entrants[b].scope) in self._proven],
        }
        child.journal.clear()
        child.send(orjson.dumps(order))
        watch, names = Watch(child, plan, heartbeat, on_read), ", ".join(bots)
        try:
            watch.await_loading(names)
            self._proven.update((entrants[bot].spec, entrants[bot].scope) for bot in bots)
            return watch
        except EOFError:
            cause = f"cannot load {names}: it {ending(child.end())}\n{watch.last_output()}"
            self._drop(child)
            if not may_retry:
                raise BotLoadError(cause.strip()) from None
        except BaseException as error:
            if resident or not isinstance(error, Refused):
                self._drop(child)
            raise
        return self._order(plan, entrants, bots, games, heartbeat, on_read, may_retry=False)

    def _child_for(self, resident: Entrant | None) -> RefereeProcess:
        key = resident and (resident.spec, resident.identity, resident.scope)
        child = self._children.pop(key, None) or RefereeProcess(self._on_output, self._niceness)
        self._children[key] = child
        if len(self._children) > _MOST_CHILDREN:
            self._drop(next(iter(self._children.values())))
        return child

    def _drop(self, child: RefereeProcess) -> None:
        self._children = {key: kept for key, kept in self._children.items() if kept is not child}
        child.close()


def _resident(bots: Sequence[str], entrants: Entrants) -> str | None:
    free = (bot for bot in bots if not entrants[bot].sandboxed)
    return next((bot for bot in free if parse(entrants[bot].spec).kind == "file"), None)


def _was_late(played: Played) -> bool:
    forfeit = orjson.loads(played.result)["forfeit"]
    return bool(forfeit) and forfeit["kind"] == "timeout"
