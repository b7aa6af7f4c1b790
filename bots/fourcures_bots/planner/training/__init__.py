"""Improving a family's weights: self-play for the network, and tuning the score that steers."""
