"""The Bio-Terrorist challenge."""
