"""A second pure decider, around the engine: seats, clocks, talk, undo, and the bots' turns."""
