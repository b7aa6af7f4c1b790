"""The rules of the game, one file a subject. They import only the standard library."""
