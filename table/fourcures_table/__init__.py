"""A second pure decider, around the engine: seats, clocks, talk, undo, and the bots' turns."""

from fourcures_engine import messages

messages.include(__file__, "messages")
