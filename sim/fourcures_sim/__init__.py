"""The game compiled to machine code. Importing this package loads neither numba nor numpy."""
