"""The `fourcures` command."""

from importlib import import_module

import click

# Each is the command of that name in the module of that name, imported only when it is wanted.
_COMMANDS: tuple[str, ...] = (
    # One a line.
    "tournament",
    "check",
    "play",
    "replay",
    "review",
    "board",
    "join",
    "connect",
    "serve",
    "worker",
    "backup",
    "restore",
    "rebuild",
    "train",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fourcures")
def main() -> None:
    """A service, bots and tournaments for the board game Pandemic."""
