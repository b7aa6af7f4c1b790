"""Tournaments without Redis: the schedule, the runner, the statistics and the report."""
