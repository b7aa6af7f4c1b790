"""What built-in bots say: their plans, and their answers to signals."""
