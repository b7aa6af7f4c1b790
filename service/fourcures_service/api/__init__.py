"""The HTTP API and its contract."""
