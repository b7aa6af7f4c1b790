"""A person at the terminal, in place of a bot."""
