"""The rules of Pandemic as a pure decider. Internal: users import from `fourcures`."""
