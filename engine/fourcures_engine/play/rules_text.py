"""The rules as one short text, to go with a view's.

The browser's help shows the same paragraphs, of the catalog's section `text_rules`. So they put
each id in braces, which stays an id here and is a name there. What only the sender of commands
needs goes under `KEY.sending`.
"""

import re
from functools import cache

from ..core.board import BOARD
from ..messages import catalog
from ..rules.installed import SETS


@cache
def rules_text(language: str = "en", with_expansions: bool = False) -> str:
    words = catalog(language)
    parts, sets = words["text_rules"], list(SETS.values())[: None if with_expansions else 1]

    def paragraph(key: str) -> str:
        text = " ".join(filter(None, (parts[key], parts.get(f"{key}.sending"))))
        return re.sub(r"\{(\w+)}", r"\1", text)

    names = [role.id for s in sets for role in s.roles]
    names += [card.id for s in sets for card in s.event_cards]
    names += [getattr(piece, "id", "") for s in sets for piece in s.always]
    challenges = [c.id for s in sets for c in (*s.challenges, *s.modes)]
    paragraphs = [
        *map(paragraph, ("goal", "turn", "actions", "infection", "asking", "commands")),
        "\n".join(f"{name}: {words['help'][name]}" for name in names if name),
        *(f"{name}: {paragraph(name)}" for name in challenges),
        "\n".join(
            [
                parts["map"],
                *(f"{c.id} ({c.color}): {' '.join(c.links)}" for c in BOARD.cities.values()),
            ]
        ),
    ]
    return "\n\n".join(paragraphs) + "\n"
