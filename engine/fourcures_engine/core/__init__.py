"""The words of the game: its pieces, commands, events, options and views. They hold no rule."""
