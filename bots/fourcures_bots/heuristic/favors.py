"""What a command asks of teammates, so that what they declined is not asked in another form."""

from fourcures_engine.core.commands import Command


def favors(command: Command, me: int) -> set[tuple[str, object]]:
    """A pawn to be moved, an event card to be spent, or a card or role to change hands."""
    asked: set[tuple[str, object]] = set()
    for field in ("pawn", "passenger"):
        if (seat := getattr(command, field, None)) not in (None, me):
            asked.add(("pawn", seat))
    if getattr(command, "holder", None) is not None:
        asked.add(("event", command.type))
    if (seat := getattr(command, "seat", None)) not in (None, me):
        asked.add((getattr(command, "card", command.type), seat))
    return asked
