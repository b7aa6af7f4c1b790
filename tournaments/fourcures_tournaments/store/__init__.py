"""Where a tournament is kept: a stream in Redis, its projections, and the results' folder."""
