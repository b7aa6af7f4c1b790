"""Seeds as users give them."""

import hashlib
import secrets
from numbers import Integral

from fourcures_engine.core.refusals import Malformed


def checked_seed(seed: object) -> str:
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise Malformed([("seed", f"expected a whole number or a text, not {seed!r}")])
    return str(seed)


def luck_from(seed: object) -> int:
    """The compiled model's seed; without a seed, a random one."""
    text = secrets.token_hex(16) if seed is None else checked_seed(seed)
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8]) >> 1
