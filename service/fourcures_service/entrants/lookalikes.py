"""Names that would pass for each other, by Unicode's table of confusable characters."""

import unicodedata
from functools import cache, lru_cache


@lru_cache(maxsize=16384)
def looks(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these. Each case has lookalikes of its own."""
    plain = unicodedata.normalize("NFKD", name)
    cases = (plain, plain.casefold(), plain.upper())
    return frozenset("".join(map(_prototype, text)) for text in cases)


@cache
def _prototype(character: str) -> str:
    # Here, so that a process that registers nobody never loads the table.
    from confusable_homoglyphs.confusables import confusables_data

    # It links a family's members only to one of them.
    family = {character}
    for _ in range(2):
        family |= {other["c"] for member in family for other in confusables_data.get(member, ())}
    return min(family, key=lambda member: (len(member), member))
