"""Tournaments that remote entrants play in, or may enter.

Whoever has seen a deal knows its decks, so no two teams share one. Each *entry* is therefore an
ordinary tournament of one team, with a secret id and seed, and a competition only lists them.
"""
