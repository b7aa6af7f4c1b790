"""The hand-made score: quick enough for every node of the beam, whose steering is its job."""
