"""A fast second copy of the rules, on what one seat knows. Tests hold it to the engine."""
