"""The rules as one short text, to go with a view's."""

from functools import cache

from ..core.board import BOARD
from ..messages import catalog
from ..rules.installed import SETS


@cache
def rules_text(language: str = "en", with_expansions: bool = False) -> str:
    words = catalog(language)
    parts, sets = words["text_rules"], list(SETS.values())[: None if with_expansions else 1]
    names = [role.id for s in sets for role in s.roles]
    names += [card.id for s in sets for card in s.event_cards]
    names += [getattr(piece, "id", "") for s in sets for piece in s.always]
    challenges = [c.id for s in sets for c in (*s.challenges, *s.modes)]
    paragraphs = [
        *(parts[name] for name in ("goal", "turn", "actions", "infection", "asking", "commands")),
        "\n".join(f"{name}: {words['help'][name]}" for name in names if name),
        *(f"{name}: {parts[name]}" for name in challenges),
        "\n".join(
            [
                parts["map"],
                *(f"{c.id} ({c.color}): {' '.join(c.links)}" for c in BOARD.cities.values()),
            ]
        ),
    ]
    return "\n\n".join(paragraphs) + "\n"
