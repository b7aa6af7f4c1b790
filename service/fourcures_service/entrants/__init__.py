"""Remote entrants: bots on their owners' machines, in hosted games and in tournaments."""
