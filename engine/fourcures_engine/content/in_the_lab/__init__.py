"""The second expansion."""
