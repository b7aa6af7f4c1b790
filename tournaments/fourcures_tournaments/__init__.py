"""Tournaments between bots. Internal: users have `fourcures tournament` and the HTTP API."""
