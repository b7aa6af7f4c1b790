"""Bots, and how they are loaded and asked. Internal: users import from `fourcures`."""

from fourcures_engine import messages

messages.include(__file__, "*/messages")
