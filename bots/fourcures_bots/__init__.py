"""Bots and tournaments between them. Internal: users import from `fourcures`."""
