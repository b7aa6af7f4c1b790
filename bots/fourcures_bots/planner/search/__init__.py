"""Finding a turn's best plan: a beam proposes, the network ranks, sampled futures settle it."""
