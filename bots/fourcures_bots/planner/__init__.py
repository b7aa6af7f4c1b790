"""The search bot. Importing this package loads neither numba nor numpy; `bot` does."""
