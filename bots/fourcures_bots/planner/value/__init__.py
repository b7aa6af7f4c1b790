"""What a position is worth: the hand-made score, the network, and their trained weights."""
