"""Tournaments in Redis: a stream of events each, and projections of it. Workers do the counting."""
