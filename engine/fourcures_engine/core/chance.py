"""All of a game's luck, derived from its seed in a way that any language can repeat."""

from collections.abc import Iterable
from hashlib import sha256


def shuffle(seed: str, cards: Iterable[str], label: str) -> tuple[str, ...]:
    """The cards, top first, sorted by the SHA-256 digest of `seed|label|card`."""
    begun = sha256(f"{seed}|{label}|".encode()).copy

    def digest(card: str) -> bytes:
        hasher = begun()
        hasher.update(card.encode())
        return hasher.digest()

    return tuple(sorted(cards, key=digest))


def bot_seed(seed: str, seat: int, move_index: int) -> int:
    """The seed of a bot's `rng` for one move: one-way, and exact as a JavaScript number."""
    return int.from_bytes(sha256(f"{seed}|bot|{seat}|{move_index}".encode()).digest()[:6])
