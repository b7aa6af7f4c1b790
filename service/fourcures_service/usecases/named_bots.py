"""Over HTTP a bot is a name from the catalog, never a file or a program."""

from fourcures_bots.catalog import offered
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire.suggestions import quoted, way_out


def names() -> list[str]:
    """Strongest first."""
    return [bot.name for bot in offered()]


def require_offered(name: str, path: str) -> None:
    if name not in names():
        raise Malformed([(path, f"{quoted(name)} is not a bot on offer; {way_out(name, names())}")])
