"""Tournaments' games as RQ jobs. They have threads of their own, so live games never wait."""
