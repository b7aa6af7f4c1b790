"""The state, and the rules that change it, one file a subject."""
