"""The event log, and what else its users share of Redis: connections, keys, ids and times."""
