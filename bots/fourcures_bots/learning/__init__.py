"""Environments and batches of games, for those who train or search."""
