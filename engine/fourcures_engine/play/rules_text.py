"""The rules as one short text, to go with a view's.

The browser's help shows the same paragraphs, of the catalog's section `text_rules`. So they put
each id in braces, which stays an id here and is a name there. What only the sender of commands
needs goes under `KEY.sending`.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from ..core.board import BOARD
from ..messages import catalog
from ..rules.installed import SETS
from ..rules.rule import Rule


@cache
def rules_text(language: str = "en", with_expansions: bool = False) -> str:
    words = catalog(language)
    parts, sets = words["text_rules"], list(SETS.values())[: None if with_expansions else 1]

    def paragraph(key: str) -> str:
        text = " ".join(filter(None, (parts[key], parts.get(f"{key}.sending"))))
        return re.sub(r"\{(\w+)}", r"\1", text)

    def entry(name: str, rules: Sequence[Rule[Any]] = ()) -> str:
        own = ", ".join(kind.type for rule in rules for kind in rule.commands)
        sending = parts.get(f"{name}.sending", own and parts["own_commands"].format(commands=own))
        return f"{name}: {words['help'][name]} {sending}".rstrip()

    entries = [entry(role.id, role.rules) for s in sets for role in s.roles]
    entries += [entry(card.id) for s in sets for card in s.event_cards]
    entries += [entry(name) for s in sets for p in s.always if (name := getattr(p, "id", ""))]
    challenges = [c.id for s in sets for c in (*s.challenges, *s.modes)]
    paragraphs = [
        *map(paragraph, ("goal", "turn", "actions", "infection", "asking", "commands")),
        paragraph("manual_draws"),
        "\n".join(entries),
        *(f"{name}: {paragraph(name)}" for name in challenges),
        "\n".join(
            [
                parts["map"],
                *(f"{c.id} ({c.color}): {' '.join(c.links)}" for c in BOARD.cities.values()),
            ]
        ),
    ]
    return "\n\n".join(paragraphs) + "\n"
