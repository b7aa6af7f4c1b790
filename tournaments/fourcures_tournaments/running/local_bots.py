"""A tournament's bots as one machine has them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.fingerprints import folder_of, identity
from fourcures_bots.running.programs import CODE_SUFFIXES
from fourcures_bots.running.specs import is_named

from ..schedule.bot_files import changed_files
from ..schedule.manifest import has_todays_rules, is_bot

Json = Mapping[str, Any]


class LocalBot(NamedTuple):
    """How this machine loads one of a plan's bots, and what it must then be."""

    spec: str
    identity: str
    files: Mapping[str, str] = {}
    """The hashes of files in its folder, as a manifest has them."""
    sandboxed: bool = False
    scope: str = ""
    """What one tournament has loaded serves no other: its files may have changed since."""

    def require_unchanged(self) -> None:
        """Raises `BotLoadError`."""
        is_same = identity(self.spec) == self.identity
        # Data is compared when it is read, since the bot may have written it meanwhile.
        code = {
            name: hashed
            for name, hashed in self.files.items()
            if Path(name).suffix in CODE_SUFFIXES
        }
        entry = {"files": code, "named": {}} if code else {}
        if files := ", ".join(changed_files(entry, self.spec)) or not is_same:
            where = f", in {files}" if is_same else ""
            raise BotLoadError(f"{self.spec} has changed since the tournament began{where}")


def local_bot(manifest: Json, entry: Json, spec: str, scope: str = "") -> LocalBot:
    if is_named(spec):
        return LocalBot(spec, identity(spec))
    sandboxed = bool(manifest.get("sandbox"))
    return LocalBot(spec, entry["identity"], entry.get("files", {}), sandboxed, scope)


def allowed_copies(manifest: Json, allowed: Sequence[str]) -> dict[str, LocalBot]:
    """For a worker that may run these files and programs of its own.

    What the store says of a file or a program is only compared, never run. Raises `BotLoadError`.
    """
    if not has_todays_rules(manifest):
        raise BotLoadError(f"it needs version {manifest['version']} of fourcures")
    own = {spec: found for spec in allowed if (found := _identity_if_there(spec))}
    chosen: dict[str, str] = {}
    for entry in manifest["bots"]:
        bot = spec = entry["bot"]
        if not is_named(bot):
            spec = _own_copy(entry, [spec for spec in own if own[spec] == entry["identity"]])
        elif not is_bot(entry, identity(bot)):
            raise BotLoadError(f"its {bot} is not the one installed here")
        for other, taken in chosen.items():
            if taken == spec:
                raise BotLoadError(
                    f"it has {other} and {bot}, and {spec} cannot be told to be either; give "
                    "--allow-bot for each, written as the tournament has it"
                )
        chosen[bot] = spec
    return {
        entry["bot"]: local_bot(manifest, entry, chosen[entry["bot"]], manifest["id"])
        for entry in manifest["bots"]
    }


def _own_copy(entry: Json, alike: list[str]) -> str:
    bot = entry["bot"]
    if not alike:
        raise BotLoadError(f"it needs --allow-bot for {bot}, with SHA-256 {entry['sha256']}")
    if not (same := [spec for spec in alike if not changed_files(entry, spec)]):
        files = ", ".join(changed_files(entry, alike[0]))
        raise BotLoadError(f"its {bot} is not {alike[0]} here, which differs in {files}")
    same = [spec for spec in same if not changed_files(entry, spec, named_too=True)] or same
    if bot in same:
        return str(bot)
    if len(set(map(folder_of, same))) > 1:
        raise BotLoadError(
            f"its {bot} could be {' or '.join(same)}; give --allow-bot as the tournament has it"
        )
    return same[0]


def _identity_if_there(spec: str) -> str | None:
    try:
        return identity(spec)
    except BotLoadError:
        return None
