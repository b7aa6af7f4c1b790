"""A rule-based teammate.

Rules (`cures`, `upkeep`) say which errands are worth running, and `agenda` orders the best few.
Outside its actions, `event_cards` says when to play one. Every number is in `weights`.
"""

from .bot import Heuristic

__all__ = ["Heuristic"]
