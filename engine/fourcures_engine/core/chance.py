"""All of a game's luck, derived from its seed in a way that any language can repeat."""

from collections.abc import Iterable
from hashlib import sha256
from operator import itemgetter


def shuffle(seed: str, cards: Iterable[str], label: str) -> tuple[str, ...]:
    """The cards, top first, sorted by the SHA-256 digest of `seed|label|card`."""
    prefix, keyed = sha256(f"{seed}|{label}|".encode()), []
    for card in cards:
        hasher = prefix.copy()
        hasher.update(card.encode())
        keyed.append((hasher.digest(), card))
    keyed.sort(key=itemgetter(0))
    return tuple(map(itemgetter(1), keyed))


def bot_seed(seed: str, seat: int, move_index: int) -> int:
    """The seed of a bot's `rng` for one move: one-way, and exact as a JavaScript number."""
    return int.from_bytes(sha256(f"{seed}|bot|{seat}|{move_index}".encode()).digest()[:6])
