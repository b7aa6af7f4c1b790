"""Bots, and how they are loaded and asked. Internal: users import from `fourcures`."""
