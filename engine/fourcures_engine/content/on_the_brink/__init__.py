"""The first expansion."""
