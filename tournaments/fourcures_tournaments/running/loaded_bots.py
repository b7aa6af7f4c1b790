"""The bots of one referee. One file's class at most lives in its process; others have their own."""

import os
from collections import defaultdict
from collections.abc import Mapping
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import load_named
from fourcures_bots.running.child.external import ExternalBot
from fourcures_bots.running.child.hosted import HostedBot
from fourcures_bots.running.child.own_process import load_as_main
from fourcures_bots.running.child.programs import ProgramBot
from fourcures_bots.running.fingerprints import folder_of
from fourcures_bots.running.loading import close_bot
from fourcures_bots.running.neighbors import digest
from fourcures_bots.running.sandbox import Sandbox
from fourcures_bots.running.specs import parse
from fourcures_bots.traits import Traits

from ..schedule.manifest import require_able
from ..schedule.plan import Plan
from .entrants import Entrant


class LoadedBots:
    def __init__(self) -> None:
        self._bots: dict[bytes, Bot] = {}
        self._reads: list[tuple[str, str, str]] = []
        self._edit: BotLoadError | None = None
        self._folder = Path.cwd()
        """Where specs start from, wherever the resident has since gone."""

    def for_order(self, plan: Plan, order: Mapping[str, Any]) -> dict[str, Bot]:
        """Raises `BotLoadError`."""
        self._edit = None
        sandbox, bots = Sandbox(tuple(order["specs"]), tuple(order["hidden"])), {}
        # The resident comes last, since it may change the folder or the path for good.
        for bot in sorted(order["entrants"], key=lambda bot: bot == order["resident"]):
            entrant = Entrant(*order["entrants"][bot])
            key = orjson.dumps([entrant.spec, entrant.identity, entrant.sandboxed, entrant.scope])
            if key not in self._bots:
                self._require_unchanged(entrant)
                if bot == order["resident"]:
                    self._bots[key] = load_as_main(entrant.spec, partial(self._note, bot))
                else:
                    with chdir(self._folder):
                        self._bots[key] = self._load(bot, entrant, sandbox, bot in order["proven"])
            bots[bot] = found = self._bots[key]
            if isinstance(found, ExternalBot):
                found.move_seconds = plan.move_seconds
            require_able(plan, bot, Traits.of(found))
        return bots

    def require_no_edit(self) -> None:
        """Raises what kept a bot from being started again, which is no forfeit of its own."""
        if self._edit:
            raise self._edit

    def take_reads(self) -> dict[str, dict[str, str]]:
        """By bot, the files newly read and their hashes, or written, with an empty one."""
        reads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        while self._reads:
            bot, name, hashed = self._reads.pop(0)
            reads[bot][name] = hashed
        return reads

    def close(self) -> None:
        for bot in self._bots.values():
            close_bot(bot)

    def _load(self, bot: str, entrant: Entrant, sandbox: Sandbox, is_proven: bool) -> Bot:
        spec, kind = entrant.spec, parse(entrant.spec).kind
        if kind == "name":
            return load_named(spec)
        start = sandbox.starter(spec) if entrant.sandboxed else None
        external: ExternalBot
        if kind == "file":
            note = partial(self._note_if_true, folder_of(spec)) if start else self._note
            external = HostedBot(spec, None, start, partial(note, bot))
        else:
            external = ProgramBot(spec, None, start)
        external.before_start = partial(self._require_unchanged, entrant)
        try:
            external.load()
        except BotLoadError:
            # A stranger's bot that has loaded here before forfeits, and stops nobody else.
            if not (start and is_proven) or self._edit:
                raise
        return external

    def _require_unchanged(self, entrant: Entrant) -> None:
        with chdir(self._folder):
            try:
                entrant.require_unchanged()
            except BotLoadError as error:
                self._edit = error
                raise

    def _note(self, bot: str, name: str, hashed: str) -> None:
        self._reads.append((bot, name, hashed))

    def _note_if_true(self, folder: Path, bot: str, name: str, _claimed: str) -> None:
        """A bot in a sandbox can write nothing, and its word for a hash is not taken."""
        is_inside = not name.startswith("/") and ".." not in name.split("/")
        if is_inside and (hashed := digest(folder / name)):
            self._note(bot, os.path.normpath(name), hashed)
