"""A second pure decider, around the engine: seats, clocks, chat and undo."""
