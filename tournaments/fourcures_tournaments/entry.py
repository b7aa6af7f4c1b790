"""Before the first game: loading the bots, and whether a folder begins, resumes or grows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.catalog import entry_point

from .errors import TournamentError
from .schedule.bot_files import expected_hashes, with_reads
from .schedule.manifest import bot_entry, is_remote, manifest, was_sandboxed
from .schedule.plan import Plan

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Request:
    """What the command was asked for."""

    plan: Plan
    new_id: str
    sandbox: bool = False
    skip_broken: bool = False
    hidden: tuple[str, ...] = ()
    """Files that a bot in a sandbox must not see, beside the results."""

    def unloadable(self) -> dict[str, str]:
        """The cause for each bot that is broken at sight."""
        broken = {}
        for bot in self.plan.bots:
            try:
                if is_remote(bot):
                    entry_point(bot)
                bot_entry(self.plan, bot)
            except BotLoadError as error:
                broken[bot] = str(error)
        return broken

    def manifest_without(self, broken: Mapping[str, str]) -> dict[str, Any]:
        described = manifest(self.plan.without(broken), self.new_id)
        if self.sandbox or was_sandboxed(described) is not None:
            described["sandbox"] = self.sandbox
        if broken:
            described["skipped"] = [
                {"bot": bot, "teams": self._teams_with(bot), "reason": cause}
                for bot, cause in broken.items()
            ]
        return described

    def require_playable(self, broken: Mapping[str, str]) -> None:
        """Raises `BotLoadError`, naming every broken bot."""
        left = len(self.plan.without(broken).teams)
        can_go_on = left >= 1 + self.plan.sprt and self.plan.rival not in broken
        if not broken or (self.skip_broken and can_go_on):
            return
        causes = [_naming(bot, cause) for bot, cause in broken.items()]
        if self.skip_broken:
            causes.append("That leaves no tournament to play.")
        elif can_go_on and left > 1:
            causes.append(f"With --skip-broken, the other {left} teams play.")
        raise BotLoadError("\n".join(causes))

    def _teams_with(self, bot: str) -> list[str]:
        teams = zip(self.plan.teams, self.plan.members, strict=True)
        return [name for name, bots in teams if bot in bots]


def with_files_read(described: Json, reads: Mapping[str, Mapping[str, str]]) -> dict[str, Any]:
    bots = [with_reads(entry, reads.get(entry["bot"], {})) for entry in described["bots"]]
    return {**described, "bots": bots}


def require_same_reads(earlier: Json, reads: Mapping[str, Mapping[str, str]]) -> None:
    """Of the files that bots read as they loaded. Raises `TournamentError`."""
    for entry in (entry for entry in earlier["bots"] if "files" in entry):
        expected = expected_hashes(entry)
        for name, hashed in reads.get(entry["bot"], {}).items():
            if hashed and expected.get(name) not in ("", hashed):
                raise TournamentError(
                    f"The bot {entry['bot']} has changed, in {name}, since the tournament in this "
                    "folder began. Choose another --out."
                )


def _naming(bot: str, cause: str) -> str:
    return cause if bot in cause.partition("\n")[0] else f"{bot}: {cause}"
