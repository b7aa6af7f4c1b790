"""A rule-based teammate."""

from .bot import Heuristic

__all__ = ["Heuristic"]
