"""What games and tournaments share of Redis: connections, keys, scripts, ids and times."""
