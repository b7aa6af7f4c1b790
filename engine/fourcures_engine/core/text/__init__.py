"""The game in plain words, for a person at a terminal or a language model."""
