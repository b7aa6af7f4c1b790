"""Telling streams and long polls at once when their game changes."""
