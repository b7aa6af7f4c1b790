"""Making the planner's weights from nothing: tuning the score, then self-play for the network."""
