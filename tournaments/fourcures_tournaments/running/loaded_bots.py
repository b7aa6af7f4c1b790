"""The bots of one referee. The built-in ones live in its process, and all others in their own."""

import os
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from fourcures_bots.bot import Bot
from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import is_built_in, load_named
from fourcures_bots.running.child.bot import ChildBot
from fourcures_bots.running.child.kinds import child_bot
from fourcures_bots.running.fingerprints import folder_of
from fourcures_bots.running.loading import close_bot
from fourcures_bots.running.neighbors import digest
from fourcures_bots.running.sandbox import Sandbox
from fourcures_bots.traits import Traits

from ..schedule.manifest import require_able
from ..schedule.plan import Plan
from .local_bots import LocalBot

_MOST_KEPT_RUNNING = 70


class LoadedBots:
    def __init__(self) -> None:
        self._bots: dict[bytes, Bot] = {}
        """The least recently used first."""
        self._reads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._edit: BotLoadError | None = None

    def for_order(self, plan: Plan, order: Mapping[str, Any]) -> dict[str, Bot]:
        """Raises `BotLoadError`."""
        self._edit = None
        sandbox, bots = Sandbox(tuple(order["specs"]), tuple(order["hidden"])), {}
        for bot, fields in order["local_bots"].items():
            local = LocalBot(*fields)
            key = orjson.dumps([local.spec, local.identity, local.sandboxed, local.scope])
            found = self._bots.pop(key, None) or self._load(bot, local, sandbox)
            bots[bot] = self._bots[key] = found
            if isinstance(found, ChildBot):
                found.move_seconds = plan.move_seconds
            require_able(plan, bot, Traits.of(found))
        for idle in list(self._bots.values())[: -max(_MOST_KEPT_RUNNING, len(bots))]:
            close_bot(idle)
        return bots

    def require_no_edit(self) -> None:
        """Raises what kept a bot from being started again, which is no forfeit of its own."""
        if self._edit:
            raise self._edit

    def take_reads(self) -> dict[str, dict[str, str]]:
        """By bot, the files newly read and their hashes, or written, with an empty one."""
        reads, self._reads = self._reads, defaultdict(dict)
        return reads

    def close(self) -> None:
        for bot in self._bots.values():
            close_bot(bot)

    def _load(self, bot: str, local: LocalBot, sandbox: Sandbox) -> Bot:
        if is_built_in(spec := local.spec):
            local.require_unchanged()
            return load_named(spec)
        start = sandbox.starter(spec) if local.sandboxed else None
        child = child_bot(spec, None, start)
        note = partial(self._note_if_true, folder_of(spec)) if start else self._note
        child.on_read = partial(note, bot)
        child.before_start = partial(self._require_unchanged, local)
        child.load()
        return child

    def _require_unchanged(self, local: LocalBot) -> None:
        try:
            local.require_unchanged()
        except BotLoadError as error:
            self._edit = error
            raise

    def _note(self, bot: str, name: str, hashed: str) -> None:
        self._reads[bot][name] = hashed

    def _note_if_true(self, folder: Path, bot: str, name: str, _claimed: str) -> None:
        """A bot in a sandbox can write nothing, and its word for a hash is not taken."""
        is_inside = not name.startswith("/") and ".." not in name.split("/")
        if is_inside and (hashed := digest(folder / name)):
            self._note(bot, os.path.normpath(name), hashed)
